import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { freePort } from './loopback';
import { removeScratchFolders, scratchFolder } from './scratch';

afterAll(removeScratchFolders);
// A server or a large check makes V8 collect sooner, which would slow the worker's later files.
afterAll(() => setFlagsFromString('--heap-growing-percent=0'));

// No test may reach the developer's own cluster, even by forgetting a flag.
process.env.KUBECONFIG = path.join(scratchFolder(), 'absent');
delete process.env.KUBERNETES_SERVICE_HOST;
process.env.ASO_READY_DATA_DIR = scratchFolder();
// Nor GitHub, nor the developer's proxy.
process.env.ASO_READY_RELEASES_URL = `http://127.0.0.1:${await freePort()}`;
for (const name of Object.keys(process.env)) if (/^(https?|no)_proxy$/i.test(name)) delete process.env[name];

fc.configureGlobal({ seed: 20_230_414, numRuns: 200 });
