import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf } from '../model/util/read-text';
import { errorCode } from '../model/util/user-error';
import { DEFAULT_COLUMNS } from '../output/terminal/screen';
import { COULD_NOT_RUN, run } from './run';

function failToWrite(error: unknown): void {
  // A reader such as `head` may leave early; the verdict still decides the exit code.
  if (errorCode(error) === 'EPIPE') return;
  process.stderr.write(`error: The output is cut short: ${causeOf(error)}\n`);
  process.exit(COULD_NOT_RUN);
}

/** Node's own stream to a file says nothing when only a part of a write fits on the disk. */
function writeToFile(text: string): void {
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    failToWrite(error);
  }
}

process.stdout.on('error', failToWrite);
// There is nowhere left to say so, and a server goes on without its log.
process.stderr.on('error', () => {});

// Should the run never end, as when a promise is lost, the exit code must not say `ready`.
process.exitCode = COULD_NOT_RUN;
void run(process.argv.slice(2), {
  stdin: process.stdin,
  out: fstatSync(process.stdout.fd).isFile() ? writeToFile : (text) => process.stdout.write(text),
  drained: () => new Promise((resolve) => process.stdout.write('', resolve)),
  err: (text) => process.stderr.write(text),
  isTerminal: process.stderr.isTTY && process.env.TERM !== 'dumb',
  // A terminal that does not know its size says 0.
  screen: process.stdout.isTTY
    ? { columns: process.stdout.columns || DEFAULT_COLUMNS, hasColor: process.stdout.hasColors() }
    : undefined,
}).then((code) => (process.exitCode = code));
