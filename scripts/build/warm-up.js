// Checks a sample with the built command, and stores the code that V8 compiled on the way.
import path from 'node:path';
import { start, writeCache } from '../../bin/start.js';

const BLOCKED = 3;

const [program] = process.argv.splice(2);
const folder = import.meta.dirname;
process.argv.push('check', path.join(folder, 'warm-up.yaml'), '--from', '2.14', '--data-dir', folder);

const script = start(program);
process.on('exit', (code) => {
  if (code !== BLOCKED) process.exit(1);
  writeCache(program, script);
  process.exitCode = 0;
});
