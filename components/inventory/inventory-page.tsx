'use client';

import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ResourceExports } from '@/components/filters/exports';
import { FilterControls } from '@/components/filters/filter-controls';
import { FilteredPending } from '@/components/filters/filtered-pending';
import { useApi, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Pager } from '@/components/ui/pager';
import { Placeholder } from '@/components/ui/placeholder';
import { count } from '@/lib/view/shared';
import { filtersOf, isFiltering } from '@/lib/view/state';
import type { InventoryPage as Page } from '@/lib/view/types';
import { InventoryTable } from './inventory-table';
import { Questions } from './questions';
import { TableOptions } from './table-options';

const PAGE_SIZE = 100;

function describeFound({ total, undecided }: Page, all: number, isFiltered: boolean): string {
  const found = isFiltered ? `${total > 0 ? total.toLocaleString('en') : 'None'} of ` : '';
  const open =
    undecided > 0 ? `. ${undecided.toLocaleString('en')} more may match, where the value is unknown` : '';
  return all > 0 ? `${found}${count(all, 'resource')}${open}` : '';
}

export function InventoryPage(): ReactNode {
  const [view, updateView] = useViewState();
  const { columns, sort, group, offset } = view;
  const query = { ...filtersOf(view), columns, sort, group, offset, limit: PAGE_SIZE };
  const { data: page, error, refetch, isPlaceholderData } = useApi<Page>('inventory', query);
  const { data: summary } = useSummary();
  const all = summary?.counts.resources ?? 0;
  const nothing =
    summary?.visibility === 'some' ? 'No resource is visible to you yet.' : 'No resource was read.';

  function content(): ReactNode {
    if (!page) return <FilteredPending what="The inventory" error={error} onRetry={refetch} />;
    if (page.total === 0)
      return <Placeholder Icon={SearchX} title={isFiltering(view) ? 'No resource matches.' : nothing} />;
    return (
      <div
        key={page.offset}
        tabIndex={0}
        aria-busy={isPlaceholderData}
        className="min-h-48 flex-1 overflow-auto"
      >
        <InventoryTable page={page} />
      </div>
    );
  }

  return (
    <>
      <div role="search" className="toolbar">
        <FilterControls />
      </div>
      <div className="toolbar">
        <Questions />
        <TableOptions columns={page?.columns ?? []} />
      </div>
      {content()}
      {page && (
        <footer className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-1.5">
          <span role="status" className="text-muted tabular-nums">
            {describeFound(page, all, isFiltering(view))}
          </span>
          <Pager
            label="Pages of resources"
            page={page}
            size={PAGE_SIZE}
            onTurn={(to) => updateView({ offset: to > 0 ? String(to) : '' })}
          />
          <ResourceExports columns={page.columns.join()} sort={sort} group={group} />
        </footer>
      )}
    </>
  );
}
