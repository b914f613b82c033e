#!/usr/bin/env node
import { loadSteps } from './load.js';

process.exitCode = await (await loadSteps()).preCommit();
