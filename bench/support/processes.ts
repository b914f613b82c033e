import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Report } from '../../lib/model/report';
import { scratchFolder } from '../../test/support/scratch';
import { COMMAND } from '../../test/support/serve';
import type { Sample } from '../measure';

const PEAK_MEMORY = path.join(import.meta.dirname, 'peak-memory.cjs');
const BASELINES = path.join(import.meta.dirname, '..', 'baselines');

export function residentMegabytes(pid: number) {
  return (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) * 1024) / 1e6;
}

/** From start to exit. The output goes to a file, so that no reader competes for a core. */
export async function timeProcess(command: string, args: string[]) {
  const cwd = scratchFolder();
  const file = path.join(cwd, 'output');
  const output = openSync(file, 'w');
  // Little of the user's: NODE_OPTIONS or NODE_EXTRA_CA_CERTS would slow every start.
  const env = { HOME: cwd, ASO_READY_DATA_DIR: cwd, PATH: process.env.PATH };
  const start = performance.now();
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', output, 'inherit', 'pipe'] });
  const [[exitCode], peakKilobytes] = await Promise.all([
    once(child, 'exit'),
    text(child.stdio[3] as Readable),
  ]);
  const milliseconds = performance.now() - start;
  closeSync(output);
  const peakMegabytes = peakKilobytes ? (Number(peakKilobytes) * 1024) / 1e6 : undefined;
  return { milliseconds, peakMegabytes, exitCode, output: readFileSync(file, 'utf8') };
}

/** A script of `baselines/`, which prints how much it has read. */
export async function timeBaseline(script: string, args: string[], least: number): Promise<Sample> {
  const { milliseconds, output } = await timeProcess(process.execPath, [
    path.join(BASELINES, script),
    ...args,
  ]);
  assert.ok(Number(output) >= least, `${script} read ${output}, and not ${least}`);
  return { milliseconds };
}

/** The built command. A run counts only if it has read and checked every object. */
export async function timeCheck(args: string[], size: number): Promise<Sample> {
  const command = ['--require', PEAK_MEMORY, COMMAND, 'check', '--target', '2.20', '-o', 'json', ...args];
  const { milliseconds, peakMegabytes, output } = await timeProcess(process.execPath, command);
  const { gaps, resources, findings }: Report = JSON.parse(output);
  assert.deepEqual(gaps, []);
  assert.equal(resources.length, size);
  assert.ok(resources.every(({ version, owner }) => version && ['found', 'none'].includes(owner.state)));
  assert.equal(
    findings.find(({ rule }) => rule === 'already-invalid'),
    undefined,
  );
  return { milliseconds, peakMegabytes };
}
