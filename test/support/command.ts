import { Readable } from 'node:stream';
import type { Io } from '../../lib/cli/io';
import { loadOperators } from '../../lib/cli/operators';
import { run } from '../../lib/cli/run';
import type { Plan } from '../../lib/model/plan';
import type { Report } from '../../lib/model/report';
import { operators as builtIn } from './fixtures';

/** Loading the built-in catalogue again would be most of a small run. */
const loadOnce: Io['loadOperators'] = (added) => (added?.length ? loadOperators(added) : builtIn);

/** Runs the command in this process. */
export async function command(args: string[], input: string | Buffer = '', operators = loadOnce) {
  const printed = { stdout: '', stderr: '' };
  const code = await run(
    args,
    {
      stdin: Readable.from([Buffer.from(input)]),
      out: (text) => (printed.stdout += text),
      err: (text) => (printed.stderr += text),
    },
    operators,
  );
  return { code, ...printed };
}

export async function checkJson(args: string[], input: string | Buffer = '') {
  const result = await command(['check', '-o', 'json', ...args], input);
  if (result.stdout === '') throw new Error(result.stderr);
  return { ...result, report: JSON.parse(result.stdout) as Report };
}

export async function planJson(args: string[], input: string | Buffer = '') {
  const result = await command(['plan', '-o', 'json', ...args], input);
  if (result.stdout === '') throw new Error(result.stderr);
  return { ...result, plan: JSON.parse(result.stdout) as Plan };
}

/** The terminal's text, wherever its lines break. */
export function unwrapped(text: string) {
  return text.replace(/\s+/g, ' ');
}
