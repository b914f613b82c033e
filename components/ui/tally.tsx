import type { ReactNode } from 'react';
import { count } from '@/lib/view/shared';
import type { Tally } from '@/lib/view/types';
import { SeverityBadge } from './severity';

const NOUNS = { blocker: 'blocker', warning: 'warning', info: 'note' } as const;

/** In place of a count that would leave out what the viewer may not see. */
export function NotVisible(): ReactNode {
  return <span className="text-xs font-normal text-muted">Its blockers are not visible to you</span>;
}

export function TallyBadges({ counts }: { counts: Tally }): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-x-3 font-normal">
      {(['blocker', 'warning', 'info'] as const)
        .filter((severity) => counts[severity] > 0)
        .map((severity) => (
          <SeverityBadge key={severity} severity={severity} quiet>
            {count(counts[severity], NOUNS[severity])}
          </SeverityBadge>
        ))}
      {counts.waived > 0 && (
        <SeverityBadge severity="info" quiet isWaived>
          {counts.waived.toLocaleString('en')}
        </SeverityBadge>
      )}
    </span>
  );
}
