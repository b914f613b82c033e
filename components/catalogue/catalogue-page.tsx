'use client';

import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRefused, useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Paged } from '@/components/ui/pager';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { SearchBox } from '@/components/ui/search-box';
import { Segmented } from '@/components/ui/segmented';
import type { SelectOption } from '@/components/ui/select';
import type { CatalogueView } from '@/lib/view/types';
import { ReleaseChanges, Upcoming } from './change-list';
import { ReleaseRail, ReleaseSelect } from './release-rail';

const PAGE_SIZE = 100;

const SELECTIONS: SelectOption[] = [
  ['', 'Every change'],
  ['affecting', 'Affects yours'],
  ['undocumented', 'Undocumented'],
];

export function CataloguePage(): ReactNode {
  const [{ q, release, only, offset }, updateView] = useViewState();
  const query = { q, release, only, offset, limit: PAGE_SIZE };
  const { data: page, error, refetch } = useApi<CatalogueView>('catalogue', query);
  const reset = (): void => updateView({ q: '', release: '', only: '', offset: '' });

  function content(): ReactNode {
    if (!page)
      return <Pending what="The catalogue" error={error} onRetry={isRefused(error) ? reset : refetch} />;
    const isOverview = !release && page.offset === 0 && only !== 'undocumented';
    const upcoming = page.upcoming.filter(({ affects }) => isOverview && (!only || affects));
    return (
      <div className="flex min-h-0 flex-1">
        <ReleaseRail releases={page.releases} />
        {page.total + upcoming.length === 0 ? (
          <Placeholder
            Icon={SearchX}
            title={q || only ? 'No change matches.' : 'No breaking change is known in this release.'}
          >
            <button type="button" className="control" onClick={reset}>
              Show every change
            </button>
          </Placeholder>
        ) : (
          <Paged key={release} label="Pages of changes" page={page} size={PAGE_SIZE}>
            {upcoming.length > 0 && <Upcoming entries={upcoming} />}
            <ReleaseChanges page={page} />
          </Paged>
        )}
      </div>
    );
  }

  return (
    <>
      <div role="search" className="toolbar">
        <SearchBox hint="Search all releases: kinds, fields, annotations" clears={{ release: '' }} />
        {page && <ReleaseSelect releases={page.releases} />}
        <Segmented label="Changes" name="only" options={SELECTIONS} />
      </div>
      {content()}
    </>
  );
}
