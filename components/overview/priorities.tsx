import type { ReactNode } from 'react';
import { PageLink } from '@/components/ui/page-link';
import { Prose } from '@/components/ui/prose';
import { SeverityBadge } from '@/components/ui/severity';
import { count } from '@/lib/view/shared';
import { isFiltering, type Filters } from '@/lib/view/state';
import { ruleTitle } from '@/lib/view/titles';
import type { Some, Priority } from '@/lib/view/types';

function whoMust({ isOfInstallation, teams }: Priority): string {
  const more = teams.total - teams.items.length;
  const names = `${teams.total > 1 ? 'teams' : 'team'} ${teams.items.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
  return [isOfInstallation && 'whoever runs ASO', teams.total > 0 && names].filter(Boolean).join('; ');
}

/** The fixes stay on the findings' page, where each has its resource's own warning of what it could delete. */
export function Priorities({
  priorities,
  filters,
}: {
  priorities: Some<Priority>;
  filters: Filters;
}): ReactNode {
  const [first] = priorities.items;
  if (!first)
    return (
      <p className="text-muted">
        {isFiltering(filters)
          ? 'No blocker or warning matches the filters.'
          : 'No blocker or warning was found in what was read.'}
      </p>
    );
  return (
    <>
      <ol className="divide-y divide-line/60">
        {priorities.items.map((priority) => (
          <li
            key={`${priority.rule} ${priority.release}`}
            className="flex items-start gap-x-2 py-1.5 leading-5 max-sm:flex-col"
          >
            <span className="flex w-26 shrink-0">
              <SeverityBadge severity={priority.severity}>
                {count(priority.count, priority.severity)}
              </SeverityBadge>
            </span>
            <div className="min-w-0 wrap-anywhere">
              <PageLink href="/findings" view={{ ...filters, ...priority.filters }} className="link">
                <Prose text={priority.title ?? ruleTitle(priority.rule)} />
              </PageLink>
              <p className="text-xs text-muted">
                {priority.release && !priority.title?.includes(priority.release) && `${priority.release} · `}
                For {whoMust(priority)}
              </p>
            </div>
          </li>
        ))}
      </ol>
      {priorities.total > priorities.items.length && (
        <PageLink
          href="/findings"
          view={{ ...filters, severity: first.severity, group: 'release' }}
          className="link text-xs leading-6"
        >
          And {priorities.total - priorities.items.length} more after these
        </PageLink>
      )}
    </>
  );
}
