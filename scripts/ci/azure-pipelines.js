import { loadSteps } from './load.js';

process.exitCode = await (await loadSteps()).azurePipelines();
