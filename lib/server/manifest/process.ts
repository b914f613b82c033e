import { execFile } from 'node:child_process';
import path from 'node:path';
import type { AddedReleaseFile } from '../../catalogue/format';
import type { UpgradeOptions } from '../../model/options';
import { PACKAGE_ROOT } from '../../model/util/package-root';

export const MAX_SECONDS = 20;
const MAX_HEAP_MEGABYTES = 256;
const MAX_ANSWER_BYTES = 16 * 2 ** 20;

const BUILT_PROGRAM = [path.join(PACKAGE_ROOT, 'dist', 'check-manifest.cjs')];

export interface ManifestJob {
  text: string;
  options: UpgradeOptions;
  added: AddedReleaseFile[];
}

/** A `ManifestCheck` as JSON. Null where the check failed, or ran out of time or memory. */
export type RunCheck = (job: ManifestJob, signal: AbortSignal) => Promise<string | null>;

/**
 * A process for each text, so that none can hold the server up or fill its memory, and nothing of it stays in a cache.
 * It gets no variables, since those hold credentials. What it says of an error could quote the text, and is dropped.
 */
export function inOwnProcess(nodeArguments = BUILT_PROGRAM, seconds = MAX_SECONDS): RunCheck {
  return (job, signal) =>
    new Promise((resolve) => {
      const { stdin } = execFile(
        process.execPath,
        [`--max-old-space-size=${MAX_HEAP_MEGABYTES}`, ...nodeArguments],
        { env: { NODE_ENV: 'production' }, timeout: seconds * 1000, maxBuffer: MAX_ANSWER_BYTES, signal },
        (error, answer) => resolve(error ? null : answer),
      );
      stdin?.on('error', () => {}).end(JSON.stringify(job));
    });
}
