import { UserError } from '../model/util/user-error';
import type { Source } from './source';
import type { Watcher } from './watcher';

export const POLL_INTERVAL_MS = 5 * 60_000;

/** Follows a source that cannot be watched. Throws if the first reading fails; after that the last one stays. */
export async function pollSource(
  { name, read, isFixed }: Pick<Source, 'name' | 'read' | 'isFixed'>,
  onChange: () => void,
): Promise<Watcher> {
  let lastRead = await read();
  let current = lastRead;
  let reading: Promise<void> | undefined;

  async function readAgain(): Promise<void> {
    try {
      current = lastRead = await read();
    } catch (error) {
      // Any other message may quote what was being read.
      const cause = error instanceof UserError ? error.message : 'Reading it failed';
      const message = `${cause}. What is shown was read earlier.`;
      current = lastRead.map((own) => ({
        ...own,
        gaps: [{ reason: 'unreachable', subject: name, message }, ...own.gaps],
      }));
    }
    reading = undefined;
    onChange();
  }

  // Viewers who ask at once share one reading.
  const refresh = (): Promise<void> => (isFixed ? Promise.resolve() : (reading ??= readAgain()));
  const timer = setInterval(() => void refresh(), POLL_INTERVAL_MS).unref();
  return {
    inventories: () => current,
    freshness: () =>
      current === lastRead
        ? { state: isFixed ? 'fixed' : 'polled' }
        : { state: 'stale', since: lastRead[0]?.readAt ?? '' },
    refresh,
    stop: () => clearInterval(timer),
  };
}
