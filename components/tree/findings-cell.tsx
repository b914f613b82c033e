import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/severity';
import { count } from '@/lib/view/shared';
import type { Row } from '@/lib/view/types';

/** The row's worst finding by name, how many more it has, and what rolls up from under it. */
export function FindingsCell({
  row: { worst, findings, below },
  showsBelow,
}: {
  row: Row;
  showsBelow: boolean;
}): ReactNode {
  const rolledUp = (['blocker', 'warning'] as const).filter((severity) => showsBelow && below[severity] > 0);
  return (
    <div
      role="gridcell"
      className="flex items-center gap-2 overflow-hidden whitespace-nowrap @max-2xl:h-5 @max-2xl:flex-wrap"
    >
      {worst && (
        <SeverityBadge severity={worst.severity} quiet={worst.severity === 'info'} isWaived={worst.isWaived}>
          <span className="sr-only">{worst.severity}: </span>
          <span className={worst.release ? '@max-2xl:sr-only' : '@max-2xl:max-w-16 @max-2xl:truncate'}>
            {worst.rule}
          </span>
          {worst.release && <span className="font-normal"> {worst.release}</span>}
        </SeverityBadge>
      )}
      {findings > 1 && <span className="text-xs text-muted @max-2xl:sr-only">+{findings - 1}</span>}
      {rolledUp.map((severity) => (
        <SeverityBadge key={severity} severity={severity} quiet>
          {worst ? (
            <span title={`${count(below[severity], severity)} below`}>
              {below[severity].toLocaleString('en')}
              <span className="sr-only"> of severity {severity}</span>
            </span>
          ) : (
            <span>
              {below[severity].toLocaleString('en')}
              <span className="@max-2xl:sr-only">
                {' '}
                {severity}
                {below[severity] > 1 && 's'}
              </span>
            </span>
          )}
        </SeverityBadge>
      ))}
      {rolledUp.length > 0 && <span className="text-xs text-muted @max-2xl:sr-only">below</span>}
    </div>
  );
}
