import { quote } from 'shlex';

/** Each command runs only if the one before it succeeded. */
export function chain(commands: string[]): string {
  return commands.join(' &&\n');
}

/** A test that says why it stops the chain. */
export function orStop(test: string, message: string): string {
  return `{ ${test} || { echo ${quote(message)} >&2; false; }; }`;
}
