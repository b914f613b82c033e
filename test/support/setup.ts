import path from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeScratchFolders, scratchFolder } from './scratch';

afterAll(removeScratchFolders);

// No test may reach the developer's own cluster, even by forgetting a flag.
process.env.KUBECONFIG = path.join(scratchFolder(), 'absent');
delete process.env.KUBERNETES_SERVICE_HOST;
process.env.ASO_READY_DATA_DIR = scratchFolder();

fc.configureGlobal({ seed: 20_230_414, numRuns: 200 });
