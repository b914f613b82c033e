import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { create } from 'tar';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen } from './support/loopback';
import { filesIn, scratchFolder } from './support/scratch';
import { installToolRelease, toolRelease } from './support/tool-releases';

it.each(['kustomize', 'helm'] as const)(
  "unpacks the makers' %s, if it matches its checksum",
  async (name) => {
    const { archive, sums, member } = toolRelease(name);
    const file = path.join(scratchFolder(), archive);
    await create({ file, gzip: true, cwd: scratchFolder({ [member]: 'program', LICENSE: '' }) }, [
      member,
      'LICENSE',
    ]);
    const served = {
      [archive]: readFileSync(file),
      [sums]: `${createHash('sha256').update(readFileSync(file)).digest('hex')}  ${archive}\n`,
    };
    const server = createServer(({ url }, response) => response.end(served[url!.slice(1)]));
    vi.stubEnv(`${name.toUpperCase()}_URL`, `http://127.0.0.1:${await listen(server)}`);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      server.close();
    });

    const folder = scratchFolder();
    await installToolRelease(name, folder);
    expect(filesIn(folder)).toEqual({ [name]: 'program' });
    served[archive] = Buffer.from('another');
    await expect(installToolRelease(name, folder)).rejects.toThrow('does not match its checksum');
  },
);
