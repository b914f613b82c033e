import { ArrowLeft, ArrowRight, CornerDownRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { NodeLink } from '@/components/ui/node-link';
import { Unlisted } from '@/components/ui/unlisted';
import { ownerTrouble } from '@/lib/view/health';
import { count } from '@/lib/view/shared';
import type { Reference, ResourceDetail } from '@/lib/view/types';
import { Section } from './section';

const INDENT = 14;

export function OwnerChain({
  detail: { owners, kind, name, resource },
}: {
  detail: ResourceDetail;
}): ReactNode {
  if (owners.total === 0) return null;
  const chain = [
    ...owners.items.toReversed().map((owner) => <NodeLink key={owner.id} node={owner} />),
    `${kind} ${name}`,
  ];
  const trouble = resource?.health && ownerTrouble(resource.owner);
  const hidden = owners.total - owners.items.length;
  return (
    <Section title="Owners">
      {hidden > 0 && <p className="text-muted">{count(hidden, 'more owner')} above.</p>}
      <ol className="space-y-1 wrap-anywhere">
        {chain.map((link, depth) => (
          <li
            key={depth}
            className="flex items-start gap-1"
            style={{ paddingLeft: Math.max(0, depth - 1) * INDENT }}
          >
            {depth > 0 && <CornerDownRight aria-hidden size={12} className="mt-0.75 shrink-0 text-muted" />}
            {link}
          </li>
        ))}
      </ol>
      {trouble && <p className="text-warning">{trouble}.</p>}
    </Section>
  );
}

function Line({
  Icon,
  word,
  path,
  children,
}: {
  Icon: LucideIcon;
  word: string;
  path: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-start gap-2 wrap-anywhere">
      <span className="flex w-17 shrink-0 items-center gap-1 text-xs leading-5 text-muted">
        <Icon aria-hidden size={12} />
        {word}
      </span>
      <div className="min-w-0">
        {children}
        <p className="font-mono text-xs text-muted">{path}</p>
      </div>
    </li>
  );
}

function Target({
  reference: { group, kind, name, node },
  namespace,
}: {
  reference: Reference;
  namespace: string | null;
}): ReactNode {
  const isExport = group === '';
  if (node && !isExport) return <NodeLink node={node} showsNamespace={node.namespace !== namespace} />;
  return (
    <>
      <span className="text-muted">{kind ?? 'Azure'}</span> {name}
      {node && (
        <>
          , written by <NodeLink node={node} />
        </>
      )}
      {group && <span className="text-warning"> (not found in what was read)</span>}
    </>
  );
}

export function References({
  references,
  namespace,
}: Pick<ResourceDetail, 'references' | 'namespace'>): ReactNode {
  if (references.in.total + references.out.total === 0) return null;
  return (
    <Section title="References">
      <ul className="space-y-2">
        {references.out.items.map((reference) => (
          <Line key={reference.path} Icon={ArrowRight} word="Uses" path={reference.path}>
            <Target reference={reference} namespace={namespace} />
          </Line>
        ))}
        {references.in.items.map(({ node, path }) => (
          <Line key={`${node?.id} ${path}`} Icon={ArrowLeft} word="Used by" path={path}>
            {node && <NodeLink node={node} showsNamespace={node.namespace !== namespace} />}
          </Line>
        ))}
      </ul>
      <Unlisted
        of={{
          items: [...references.out.items, ...references.in.items],
          total: references.out.total + references.in.total,
        }}
      />
    </Section>
  );
}
