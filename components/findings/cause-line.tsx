import { useState, type ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { FindingDetails } from '@/components/ui/finding-details';
import { NodeLink } from '@/components/ui/node-link';
import { PageLink } from '@/components/ui/page-link';
import { Pager } from '@/components/ui/pager';
import { Failure } from '@/components/ui/placeholder';
import { count } from '@/lib/view/shared';
import type { Cause, Fixes } from '@/lib/view/types';
import { FindingLine } from './finding-line';

const PAGE_SIZE = 24;

function CauseFixes({ cause: { filters, resources } }: { cause: Cause }): ReactNode {
  const [offset, setOffset] = useState(0);
  const { data: page, error, refetch } = useApi<Fixes>('fixes', { ...filters, offset, limit: PAGE_SIZE });
  if (error && !page) return <Failure what="The resources" error={error} onRetry={refetch} />;
  if (!page) return <p className="text-muted">Loading…</p>;
  return (
    <>
      {page.items.map(({ finding, resources: members }) => (
        <div key={finding.id} className="space-y-3 rounded-lg border p-3">
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(22rem,1fr))] gap-x-4 gap-y-1">
            {members.map((member) => (
              <li key={member.id}>
                <NodeLink node={member} showsNamespace />{' '}
                {member.location && (
                  <span className="text-xs text-muted">{`${member.location.file}:${member.location.line}`}</span>
                )}
              </li>
            ))}
          </ul>
          <FindingDetails finding={finding} showsEvidence={members.length === 1} />
        </div>
      ))}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <PageLink href="/" view={filters} className="link">
          Show {count(resources, 'resource')} in the tree
        </PageLink>
        <Pager label="Pages of resources" page={page} size={PAGE_SIZE} onTurn={setOffset} />
      </div>
    </>
  );
}

export function CauseLine({ cause }: { cause: Cause }): ReactNode {
  const aside = (
    <>
      <span title={cause.kind} className="max-w-56 shrink-0 truncate pl-2 text-muted">
        {cause.kind.split('.')[0]}
      </span>
      <span className="w-28 shrink-0 text-right tabular-nums">{count(cause.resources, 'resource')}</span>
    </>
  );
  return (
    <FindingLine id={cause.id} mark={cause} message={cause.message} aside={aside}>
      <CauseFixes cause={cause} />
    </FindingLine>
  );
}
