import { useState, type ReactNode } from 'react';
import { useApi, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { FindingDetails } from '@/components/ui/finding-details';
import { NodeLink } from '@/components/ui/node-link';
import { PageLink } from '@/components/ui/page-link';
import { Pager } from '@/components/ui/pager';
import { Place } from '@/components/ui/place';
import { Failure } from '@/components/ui/placeholder';
import { SourceTag } from '@/components/ui/source-tag';
import { count } from '@/lib/view/shared';
import { filtersOf } from '@/lib/view/state';
import type { Cause, Fixes } from '@/lib/view/types';
import { FindingLine } from './finding-line';

const PAGE_SIZE = 24;

function CauseFixes({ cause }: { cause: Cause }): ReactNode {
  const filters = { ...filtersOf(useViewState()[0]), ...cause.filters };
  const [offset, setOffset] = useState(0);
  const { data: page, error, refetch } = useApi<Fixes>('fixes', { ...filters, offset, limit: PAGE_SIZE });
  const showsSource = (useSummary().data?.sources.length ?? 0) > 1;
  if (error && !page) return <Failure what="The resources" error={error} onRetry={refetch} />;
  if (!page) return <p className="text-muted">Loading…</p>;
  return (
    <>
      {page.items.map(({ finding, resources: members }) => (
        <div key={finding.id} className="space-y-3 rounded-lg border p-3">
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] gap-x-4 gap-y-1">
            {members.map((member) => (
              <li key={member.id}>
                <NodeLink node={member} showsNamespace /> {showsSource && <SourceTag name={member.source} />}{' '}
                {member.location && <Place of={member.location} />}
              </li>
            ))}
          </ul>
          <FindingDetails finding={finding} showsEvidence={members.length === 1} />
        </div>
      ))}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <PageLink href="/" view={filters} className="link">
          Show {count(cause.resources, 'resource')} in the tree
        </PageLink>
        <Pager label="Pages of resources" page={page} size={PAGE_SIZE} onTurn={setOffset} />
      </div>
    </>
  );
}

export function CauseLine({ cause }: { cause: Cause }): ReactNode {
  const aside = (
    <>
      <span title={cause.kind} className="max-w-56 shrink-0 truncate pl-2 text-muted max-sm:hidden">
        {cause.kind.split('.')[0]}
      </span>
      <span className="shrink-0 text-right sm:w-28 tabular-nums">{count(cause.resources, 'resource')}</span>
    </>
  );
  return (
    <FindingLine id={cause.id} mark={cause} message={cause.message} aside={aside}>
      <CauseFixes cause={cause} />
    </FindingLine>
  );
}
