'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRefused, useApi, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Group } from '@/components/ui/group';
import { Paged } from '@/components/ui/pager';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { Segmented } from '@/components/ui/segmented';
import { Select, type SelectOption } from '@/components/ui/select';
import { SEVERITY_OPTIONS } from '@/components/ui/severity';
import { TallyBadges } from '@/components/ui/tally';
import { groupBy } from '@/lib/view/shared';
import type { FindingEntry, Page } from '@/lib/view/types';
import { CauseLine } from './cause-line';
import { Exports } from './exports';
import { InstallationLine } from './finding-line';

const PAGE_SIZE = 100;

const GROUPINGS: SelectOption[] = [
  ['', 'By rule'],
  ['release', 'By release'],
  ['producer', 'By what manages it'],
];

function Groups({ entries }: { entries: FindingEntry[] }): ReactNode {
  const showsSource = (useSummary().data?.sources.length ?? 0) > 1;
  return [...groupBy(entries, ({ group }) => group.title)].map(([title, members]) => (
    <Group key={title} title={title} badges={<TallyBadges counts={members[0].group.counts} />}>
      {members.map((entry) =>
        'finding' in entry ? (
          <InstallationLine key={entry.finding.id} finding={entry.finding} showsSource={showsSource} />
        ) : (
          <CauseLine key={entry.cause.id} cause={entry.cause} />
        ),
      )}
    </Group>
  ));
}

export function FindingsPage(): ReactNode {
  const [{ group, severity, offset }, updateView] = useViewState();
  const query = { group, severity, offset, limit: PAGE_SIZE };
  const { data: page, error, refetch } = useApi<Page<FindingEntry>>('findings', query);
  const hasGaps = Boolean(useSummary().data?.counts.gaps);
  const reset = (): void => updateView({ group: '', severity: '', offset: '' });

  function content(): ReactNode {
    if (!page)
      return <Pending what="The findings" error={error} onRetry={isRefused(error) ? reset : refetch} />;
    if (page.total === 0)
      return (
        <Placeholder Icon={CircleCheck} title={severity ? 'No finding of this severity.' : 'No findings.'}>
          {hasGaps && <p className="text-muted">What could not be read may hold some.</p>}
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
      <div className="toolbar">
        <Segmented label="Grouping" name="group" options={GROUPINGS} />
        <Select
          label="Severity"
          value={severity}
          options={[['', 'Any severity'], ...SEVERITY_OPTIONS]}
          onChange={(value) => updateView({ severity: value, offset: '' })}
        />
        <Exports />
      </div>
      {content()}
    </>
  );
}
