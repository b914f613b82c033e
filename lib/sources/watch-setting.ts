import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import debounce from 'es-toolkit/compat/debounce';
import type { Gap } from '../model/inventory';
import { UserError } from '../model/util/user-error';
import { QUIET_MS, watchPaths } from './watch-paths';

export interface SettingsFile<Value> {
  file: string;
  read: () => Promise<Value>;
}

/** Tells of each new value. While the file cannot be read, the last one stays, with a gap. Returns how to stop. */
export function watchSetting<Value>(
  { file, read }: SettingsFile<Value>,
  first: Value,
  onChange: (value: Value, gaps: Gap[]) => void,
): () => void {
  let last: [Value, Gap[]] = [first, []];
  async function readAgain(): Promise<void> {
    paths.add(path.resolve(file), true);
    const now = await read().then(
      (value): typeof last => [value, []],
      (error: unknown): typeof last => {
        const cause = error instanceof UserError ? error.message : 'Reading it failed';
        return [
          last[0],
          [{ reason: 'unreadable', subject: file, message: `${cause}. What it said before holds.` }],
        ];
      },
    );
    if (!isDeepStrictEqual(now, last)) onChange(...(last = now));
  }
  const readSoon = debounce(() => void readAgain(), QUIET_MS);
  const paths = watchPaths(readSoon);
  // It may have been saved since `first` was read.
  void readAgain();
  return () => (paths.stop(), readSoon.cancel());
}
