'use client';

import type { ReactNode } from 'react';
import { ReportExports } from '@/components/filters/exports';
import { FilterControls } from '@/components/filters/filter-controls';
import { FilteredPending } from '@/components/filters/filtered-pending';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { TallyBadges } from '@/components/ui/tally';
import { count } from '@/lib/view/shared';
import { filtersOf, isFiltering, type Filters } from '@/lib/view/state';
import type { Breakdown, Overview } from '@/lib/view/types';
import { BarList, Card, ReleaseColumns } from './charts';
import { Reach, TeamReadiness } from './readiness';
import { Priorities } from './priorities';

const BREAKDOWNS: [Breakdown, string][] = [
  ['apiVersion', 'API version'],
  ['health', 'health'],
  ['service', 'service'],
  ['kind', 'kind'],
  ['namespace', 'namespace'],
  ['region', 'region'],
  ['subscription', 'subscription'],
];

function Cards({ overview, filters }: { overview: Overview; filters: Filters }): ReactNode {
  const { priorities, blockersByRelease, breakdowns, counts, resources } = overview;
  return (
    <>
      <div className="grid gap-3 lg:grid-cols-2">
        <Card title="What to do first" className="lg:row-span-2">
          <Priorities priorities={priorities} filters={filters} />
        </Card>
        <Card title="Blockers by the release where they begin">
          <Reach />
          {counts.blocker > 0 && (
            <ReleaseColumns
              bars={blockersByRelease.map((bar) => ({ ...bar, view: { ...filters, ...bar.filters } }))}
            />
          )}
        </Card>
        <Card title="Each team's own verdict">
          <TeamReadiness />
        </Card>
      </div>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(min(20rem,100%),1fr))] gap-3">
        {BREAKDOWNS.map(([name, title]) => {
          const items = breakdowns[name].items.map((bar) => ({
            label: bar.label.replace(/\.azure\.com$/, ''),
            parts: [bar.count],
            figure: bar.count.toLocaleString('en'),
            text: `${bar.label}: ${count(bar.count, 'resource')}`,
            view: { ...filters, ...bar.filters },
          }));
          return (
            <Card key={name} title={`Resources by ${title}`}>
              <BarList bars={{ ...breakdowns[name], items }} page="/inventory" />
            </Card>
          );
        })}
      </div>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <span role="status" className="flex flex-wrap gap-x-3 tabular-nums">
          {resources > 0
            ? count(resources, 'resource')
            : `No resource${isFiltering(filters) ? ' matches' : ''}`}
          <TallyBadges counts={counts} />
        </span>
        <ReportExports />
      </div>
    </>
  );
}

export function OverviewPage(): ReactNode {
  const filters = filtersOf(useViewState()[0]);
  const { data: overview, error, refetch, isPlaceholderData } = useApi<Overview>('overview', filters);
  return (
    <>
      <div role="search" className="toolbar">
        <FilterControls />
      </div>
      {overview ? (
        <div
          tabIndex={0}
          aria-busy={isPlaceholderData}
          className="min-h-0 flex-1 space-y-3 overflow-y-auto p-4"
        >
          <Cards overview={overview} filters={filters} />
        </div>
      ) : (
        <FilteredPending what="The overview" error={error} onRetry={refetch} />
      )}
    </>
  );
}
