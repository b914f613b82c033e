import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/severity';
import { count } from '@/lib/view/shared';
import { ruleTitle } from '@/lib/view/titles';
import type { Row } from '@/lib/view/types';
import { NOT_ON_A_PHONE } from './columns';

const HEARD_ON_A_PHONE = '@max-2xl:sr-only';

/** The row's worst finding by name, how many more it has, and the worst of what is under it. */
export function FindingsCell({
  row: { worst, findings, below },
  showsBelow,
}: {
  row: Row;
  showsBelow: boolean;
}): ReactNode {
  const rolledUp = (['blocker', 'warning'] as const).find((severity) => showsBelow && below[severity] > 0);
  // A phone has room for one of the two.
  const isOwnWorse = worst && !worst.isWaived && ['blocker', rolledUp].includes(worst.severity);
  return (
    <div role="gridcell" className="flex items-center gap-2 overflow-hidden whitespace-nowrap">
      {worst && (
        <span
          title={[ruleTitle(worst.rule), worst.release, `(${worst.rule})`].filter(Boolean).join(' ')}
          className={`flex min-w-0 items-center gap-2 ${rolledUp && !isOwnWorse ? NOT_ON_A_PHONE : ''}`}
        >
          <SeverityBadge
            severity={worst.severity}
            quiet={worst.severity === 'info'}
            isWaived={worst.isWaived}
            canShrink
          >
            <span className="sr-only">{worst.severity}: </span>
            <span className="truncate">{ruleTitle(worst.rule)}</span>
            {worst.release && (
              <span className={`font-normal ${HEARD_ON_A_PHONE}`}> {worst.release.replace(/\.0$/, '')}</span>
            )}
          </SeverityBadge>
          {findings > 1 && (
            <span className={`text-xs text-muted ${rolledUp ? '@max-6xl:sr-only' : '@max-4xl:sr-only'}`}>
              and {findings - 1} more
            </span>
          )}
        </span>
      )}
      {rolledUp && (
        <span className={`flex ${isOwnWorse ? '@max-4xl:hidden' : ''}`}>
          <SeverityBadge severity={rolledUp} quiet>
            {count(below[rolledUp], rolledUp)} under it
          </SeverityBadge>
        </span>
      )}
    </div>
  );
}
