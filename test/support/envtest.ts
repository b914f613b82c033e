import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { load } from 'js-yaml';

const RELEASES =
  'https://raw.githubusercontent.com/kubernetes-sigs/controller-tools/HEAD/envtest-releases.yaml';
const VERSION = 'v1.34.1';

export const ENVTEST = {
  version: VERSION,
  archive: `envtest-${VERSION}-${process.platform.replace('win32', 'windows')}-${process.arch.replace('x64', 'amd64')}.tar.gz`,
};

type Releases = { releases: Record<string, Record<string, { hash: string; selfLink: string }>> };

async function download(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** Unpacks controller-tools' build of etcd and kube-apiserver into a folder. */
export async function installEnvtest(folder: string, releasesUrl = RELEASES) {
  const asset = (load((await download(releasesUrl)).toString()) as Releases).releases[VERSION]?.[
    ENVTEST.archive
  ];
  if (!asset) throw new Error(`There is no ${ENVTEST.archive}; set KUBEBUILDER_ASSETS`);
  const archive = await download(asset.selfLink);
  if (createHash('sha512').update(archive).digest('hex') !== asset.hash) {
    throw new Error(`${ENVTEST.archive} does not match its checksum`);
  }
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', '-', '--strip-components=2', '-C', folder], { input: archive });
}
