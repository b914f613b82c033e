'use client';

import { Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ResourceExports } from '@/components/filters/exports';
import { isRefused, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { count, describeRead, totalRead } from '@/lib/view/shared';
import { isFiltering, NO_FILTERS } from '@/lib/view/state';
import { InstallationFindings } from './installation-findings';
import { Notices } from './notices';
import { Toolbar } from './toolbar';
import { TreeGrid } from './tree-grid';
import { useRows } from './use-rows';

export function Explorer(): ReactNode {
  const [view, updateView] = useViewState();
  const { data: summary } = useSummary();
  const slice = useRows();
  const { data: rows, error, refetch } = slice.query;
  const sources = summary?.sources ?? [];
  const clear = (): void =>
    updateView({ ...NO_FILTERS, sort: '', layout: view.layout === 'table' ? 'table' : '' });

  function content(): ReactNode {
    if (!rows && isRefused(error))
      return <Pending what="The resources" error={error} action="Clear the filters" onRetry={clear} />;
    if (!rows) return <Pending what="The resources" error={error} onRetry={refetch} />;
    if (rows.total > 0)
      return (
        <TreeGrid rows={rows} slice={slice} showsFiles={sources.some(({ type }) => type === 'manifests')} />
      );
    return isFiltering(view) ? (
      <Placeholder Icon={SearchX} title="No resource matches.">
        <button type="button" className="control" onClick={clear}>
          Clear the filters
        </button>
      </Placeholder>
    ) : (
      <Placeholder
        Icon={Inbox}
        title={
          summary?.visibility === 'some' ? 'No resource is visible to you yet.' : 'No ASO resource was read.'
        }
      >
        <p className="text-muted">Those that appear later will be shown here.</p>
      </Placeholder>
    );
  }

  const isOfFiles = sources.some(({ read }) => read.files !== null);
  return (
    <>
      {summary && <InstallationFindings summary={summary} />}
      <Toolbar />
      {content()}
      <footer className="flex min-h-7 shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-1.5 text-xs text-muted">
        <span role="status" className="tabular-nums">
          {rows &&
            summary &&
            isFiltering(view) &&
            `${rows.matches.toLocaleString('en')} of ${count(summary.counts.resources, 'resource')}`}
          {summary &&
            !isFiltering(view) &&
            (isOfFiles ? describeRead(totalRead(summary)) : count(summary.counts.resources, 'resource'))}
        </span>
        <div>
          <ResourceExports />
        </div>
        {summary && <Notices notices={summary.notices} />}
      </footer>
    </>
  );
}
