import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar';
import { download } from '../../lib/catalogue/store/download';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';

const MAX_MEGABYTES = 200;
const PLATFORM = [process.platform, process.arch.replace('x64', 'amd64')];

/** The Dockerfile's build argument, which a variable of that name replaces. */
function argument(name: string): string {
  const dockerfile = readFileSync(path.join(PACKAGE_ROOT, 'Dockerfile'), 'utf8');
  const preset = new RegExp(`^ARG ${name}=(.*)`, 'm').exec(dockerfile)![1];
  return process.env[name] ?? preset.replace(/\$\{(\w+)\}/g, (_, inner) => argument(inner));
}

export function toolRelease(name: 'kustomize' | 'helm') {
  if (name === 'kustomize') {
    const archive = `kustomize_${argument('KUSTOMIZE_VERSION')}_${PLATFORM.join('_')}.tar.gz`;
    return { url: argument('KUSTOMIZE_URL'), archive, sums: 'checksums.txt', member: name };
  }
  const archive = `helm-${argument('HELM_VERSION')}-${PLATFORM.join('-')}.tar.gz`;
  const member = `${PLATFORM.join('-')}/${name}`;
  return { url: argument('HELM_URL'), archive, sums: `${archive}.sha256sum`, member };
}

/** Unpacks the makers' own release, the one that the image has, into a folder. */
export async function installToolRelease(name: 'kustomize' | 'helm', folder: string) {
  const { url, archive, sums, member } = toolRelease(name);
  const bytes = await download(`${url}/${archive}`, MAX_MEGABYTES);
  const line = `${createHash('sha256').update(bytes).digest('hex')}  ${archive}`;
  if (!(await download(`${url}/${sums}`, 1)).includes(line))
    throw new Error(`${archive} does not match its checksum`);
  mkdirSync(folder, { recursive: true });
  await pipeline(
    Readable.from([bytes]),
    extract({ cwd: folder, strip: member.split('/').length - 1 }, [member]),
  );
}
