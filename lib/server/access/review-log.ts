import type { Viewer } from '../auth/gate';
import type { Log } from '../log';

/** How one round of a viewer's access reviews went in a source. */
export type Outcome = 'allowed' | 'denied' | { cause: string };

/** Reviews are repeated twice a minute, so only a change of outcome is logged. */
export function createReviewLog(viewer: Viewer, log: Log): (source: string, outcome: Outcome) => void {
  const logged = new Map<string, string>();
  return (source, outcome) => {
    if (logged.get(source) === JSON.stringify(outcome)) return;
    logged.set(source, JSON.stringify(outcome));
    const { name: user, oid, groups } = viewer;
    if (outcome === 'denied') log('access-denied', { source, user, oid, groups: groups.length });
    else if (outcome !== 'allowed') log('access-review-failed', { source, user, ...outcome });
  };
}
