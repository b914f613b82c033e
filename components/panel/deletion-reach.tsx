import type { ReactNode } from 'react';
import { useResourceDetail } from '@/components/hooks/use-api';
import { describeReach } from '@/lib/report/summary';
import type { ReachedResource } from '@/lib/report/types';

const ROWS_SHOWN = 100;

const FATES: Record<ReachedResource['azure'], string> = {
  deleted: 'Deleted in Azure',
  'with-parent': 'Goes with its parent in Azure',
  kept: 'Stays in Azure',
};

function Row({
  resource: { kind, name, collected, policy, azure, exports },
}: {
  resource: ReachedResource;
}): ReactNode {
  const facts = [
    `${policy.value} (${policy.from})`,
    ...(collected ? [] : ['stays in the cluster']),
    ...exports.map((exported) => `exports ${exported.kind} ${exported.name}`),
  ];
  return (
    <li className="flex justify-between gap-3 py-1.5">
      <div className="min-w-0 wrap-anywhere">
        <span className="text-muted">{kind}</span> {name}
        <p className="text-xs text-muted">{facts.join(' · ')}</p>
      </div>
      <span className={`shrink-0 text-xs ${azure === 'kept' ? 'text-muted' : 'text-blocker'}`}>
        {FATES[azure]}
      </span>
    </li>
  );
}

export function DeletionReach({ id }: { id: string }): ReactNode {
  const reach = useResourceDetail(id).data?.reach;
  if (!reach) return null;
  const hidden = reach.resources.length - ROWS_SHOWN;
  return (
    <section aria-label="Deletion reach" className="space-y-1">
      <h3 className="caption">If it were deleted</h3>
      <details>
        <summary>That {describeReach(reach)}.</summary>
        <ul className="divide-y">
          {reach.resources.slice(0, ROWS_SHOWN).map((resource) => (
            <Row key={resource.id} resource={resource} />
          ))}
        </ul>
        {hidden > 0 && (
          <a href={`/api/v1/resources/${id}`} className="text-accent underline">
            {hidden} more, as JSON
          </a>
        )}
      </details>
    </section>
  );
}
