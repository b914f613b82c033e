import { isAfter, minorsBetween } from './release';

/** The releases that the operator may be running when a change is made. */
export interface ChangeWindow {
  /** The first that accepts the change. Null where every one does. */
  from: string | null;
  /** The first that needs it. Null where none is ahead. The same as `from` for a change that goes with that upgrade. */
  before: string | null;
}

export function isOpenOn(release: string, { from, before }: ChangeWindow): boolean {
  return (from === null || !isAfter(from, release)) && (before === null || isAfter(before, release));
}

/** `from v2.11.0, before v2.16.0`. */
export function describeWindow({ from, before }: ChangeWindow): string {
  if (from !== null && from === before) return `with the upgrade to ${before}`;
  return [from && `from ${from}`, before && `before ${before}`].filter(Boolean).join(', ') || 'now';
}

export function whenSentence(window: ChangeWindow): string {
  return `When: ${describeWindow(window)}.`;
}

/** `any of v2.11.0 to v2.14.0 or v2.16.0`, for releases in order. */
export function describeAnyOf(releases: string[]): string {
  const runs: string[][] = [];
  for (const release of releases) {
    const run = runs.at(-1);
    if (run && minorsBetween(run.at(-1) ?? release, release).length === 0) run.push(release);
    else runs.push([release]);
  }
  const parts = runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run));
  const last = parts.pop();
  return `${releases.length > 1 ? 'any of ' : ''}${parts.length > 0 ? `${parts.join(', ')} or ` : ''}${last}`;
}
