import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ENVTEST, installEnvtest } from './support/envtest';
import { listen } from './support/loopback';
import { scratchFolder } from './support/scratch';

describe('installing the control plane from an envtest release', () => {
  const content = scratchFolder({
    'controller-tools/envtest/etcd': '',
    'controller-tools/envtest/kube-apiserver': '',
  });
  const archive = execFileSync('tar', ['-czf', '-', '-C', content, 'controller-tools']);

  async function serveRelease(hash: string) {
    const server = createServer(({ url, headers }, response) => {
      const asset = { hash, selfLink: `http://${headers.host}/archive` };
      response.end(
        url === '/archive'
          ? archive
          : JSON.stringify({ releases: { [ENVTEST.version]: { [ENVTEST.archive]: asset } } }),
      );
    });
    onTestFinished(() => void server.close());
    return `http://127.0.0.1:${await listen(server)}/`;
  }

  it('unpacks the programs', async () => {
    const folder = scratchFolder();
    await installEnvtest(folder, await serveRelease(createHash('sha512').update(archive).digest('hex')));
    expect(readdirSync(folder).sort()).toEqual(['etcd', 'kube-apiserver']);
  });

  it('refuses an archive that does not match its checksum', async () => {
    await expect(installEnvtest(scratchFolder(), await serveRelease('other'))).rejects.toThrow('checksum');
  });
});
