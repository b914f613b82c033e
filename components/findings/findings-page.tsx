'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ReportExports } from '@/components/filters/exports';
import { FilterControls } from '@/components/filters/filter-controls';
import { FilteredPending } from '@/components/filters/filtered-pending';
import { useApi, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Group } from '@/components/ui/group';
import { Paged } from '@/components/ui/pager';
import { Placeholder } from '@/components/ui/placeholder';
import { Segmented } from '@/components/ui/segmented';
import type { SelectOption } from '@/components/ui/select';
import { NotVisible, TallyBadges } from '@/components/ui/tally';
import { groupBy } from '@/lib/view/shared';
import { filtersOf, isFiltering } from '@/lib/view/state';
import { ruleTitle } from '@/lib/view/titles';
import type { FindingEntry, FindingsView } from '@/lib/view/types';
import { CauseLine } from './cause-line';
import { InstallationLine } from './finding-line';

const PAGE_SIZE = 100;

const GROUPINGS: SelectOption[] = [
  ['', 'By rule'],
  ['release', 'By release'],
  ['namespace', 'By namespace'],
  ['producer', 'By what manages it'],
];

function Groups({ entries }: { entries: FindingEntry[] }): ReactNode {
  const [{ group: by }] = useViewState();
  const { data: summary } = useSummary();
  const showsSource = (summary?.sources.length ?? 0) > 1;
  return [...groupBy(entries, ({ group }) => group.title)].map(([title, members]) => {
    const isOfInstallation = 'finding' in members[0];
    return (
      <Group
        key={title}
        title={isOfInstallation || (by && by !== 'rule') ? title : ruleTitle(title)}
        badges={
          isOfInstallation && summary?.visibility !== 'all' ? (
            <NotVisible />
          ) : (
            <TallyBadges counts={members[0].group.counts} />
          )
        }
      >
        {members.map((entry) =>
          'finding' in entry ? (
            <InstallationLine key={entry.finding.id} finding={entry.finding} showsSource={showsSource} />
          ) : (
            <CauseLine key={entry.cause.id} cause={entry.cause} />
          ),
        )}
      </Group>
    );
  });
}

export function FindingsPage(): ReactNode {
  const [view] = useViewState();
  const { group, offset } = view;
  const query = { ...filtersOf(view), group, offset, limit: PAGE_SIZE };
  const { data: page, error, refetch } = useApi<FindingsView>('findings', query);
  const { data: summary } = useSummary();
  const groupings: SelectOption[] = summary?.teamLabel ? [...GROUPINGS, ['team', 'By team']] : GROUPINGS;

  function content(): ReactNode {
    if (!page) return <FilteredPending what="The findings" error={error} onRetry={refetch} />;
    if (page.total === 0)
      return (
        <Placeholder Icon={CircleCheck} title={isFiltering(view) ? 'No finding matches.' : 'No findings.'}>
          {Boolean(summary?.counts.gaps) && <p className="text-muted">What was not checked may hold some.</p>}
        </Placeholder>
      );
    return (
      <Paged label="Pages of findings" page={page} size={PAGE_SIZE}>
        <Groups entries={page.items} />
      </Paged>
    );
  }

  return (
    <>
      <div role="search" className="toolbar">
        <FilterControls />
      </div>
      <div className="toolbar">
        <Segmented label="Grouping" name="group" options={groupings} />
        <span role="status" className="flex flex-wrap items-center gap-x-3 text-xs text-muted empty:hidden">
          {page && page.total > 0 && isFiltering(view) && (
            <>
              With these filters: <TallyBadges counts={page.counts} />
            </>
          )}
        </span>
        <ReportExports group={group} />
      </div>
      {content()}
    </>
  );
}
