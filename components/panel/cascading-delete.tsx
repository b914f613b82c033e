import type { ReactNode } from 'react';
import { apiUrl } from '@/components/hooks/use-api';
import type { CascadeResource } from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';
import { Section } from './section';

const FATES: Record<CascadeResource['azure'], string> = {
  deleted: 'Deleted in Azure',
  'with-parent': 'Deleted in Azure, with its parent',
  kept: 'Stays in Azure',
  none: 'Not in Azure',
};

function Row({
  resource: { kind, namespace, name, collected, policy, azure, exports },
  showsNamespace,
}: {
  resource: CascadeResource;
  showsNamespace: boolean;
}): ReactNode {
  const facts = [
    ...(policy ? [`reconcile policy ${policy.value}${policy.from === 'assumed' ? ' (assumed)' : ''}`] : []),
    ...(collected ? [] : ['stays in the cluster']),
    ...exports.map((exported) => `its ${exported.kind} ${exported.name} is deleted`),
  ];
  return (
    <li className="flex justify-between gap-3 py-1.5">
      <div className="min-w-0 wrap-anywhere">
        <span className="text-muted">{kind}</span> {showsNamespace && namespace && `${namespace}/`}
        {name}
        <p className="text-xs text-muted">{facts.join(' · ')}</p>
      </div>
      <span
        className={`max-w-28 shrink-0 text-right text-xs ${azure === 'kept' || azure === 'none' ? 'text-muted' : 'text-blocker'}`}
      >
        {FATES[azure]}
      </span>
    </li>
  );
}

export function CascadingDelete({ id, reach }: Pick<ResourceDetail, 'id' | 'reach'>): ReactNode {
  if (!reach) return null;
  const hidden = reach.total - reach.resources.length;
  return (
    <Section title="Cascading delete">
      <details>
        <summary>Deleting it {reach.summary}.</summary>
        <ul className="divide-y">
          {reach.resources.map((resource) => (
            <Row
              key={resource.id}
              resource={resource}
              showsNamespace={resource.namespace !== reach.resources[0]?.namespace}
            />
          ))}
        </ul>
        {hidden > 0 && (
          <a href={apiUrl(`resources/${id}`)} className="link">
            {hidden.toLocaleString('en')} more, as JSON
          </a>
        )}
      </details>
    </Section>
  );
}
