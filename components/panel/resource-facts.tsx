import { Fragment, type ReactNode } from 'react';
import { HealthStatus } from '@/components/ui/health';
import { describeProducer, EVIDENCE_NAMES } from '@/lib/inventory/names';
import type { ReportResource } from '@/lib/report/types';
import { healthLabel, ownerTrouble } from '@/lib/view/health';
import type { TreeNode } from '@/lib/view/tree';

interface Props {
  resource: ReportResource;
  parent: TreeNode | null;
  onSelect: (id: string) => void;
}

function Code({ children }: { children: ReactNode }): ReactNode {
  return <span className="font-mono text-xs">{children}</span>;
}

export function ResourceFacts({ resource, parent, onSelect }: Props): ReactNode {
  const { source, namespace, version, versionEvidence, armId, impliedArmId, location, owner } = resource;
  const health = healthLabel(resource);
  const facts: Record<string, ReactNode> = {
    Source: location ? <Code>{`${location.file}:${location.line}`}</Code> : source,
    Namespace: namespace,
    'Written at': (
      <>
        <Code>{version ?? 'unknown'}</Code>{' '}
        {versionEvidence && <span className="text-muted">from {EVIDENCE_NAMES[versionEvidence]}</span>}
      </>
    ),
    Health: health && (
      <>
        <HealthStatus {...health} />
        <span className="text-muted">{resource.health?.message}</span>
      </>
    ),
    Owner: parent && (
      <>
        <button
          type="button"
          className="text-left text-accent hover:underline"
          onClick={() => onSelect(parent.id)}
        >
          {parent.kind} {parent.name}
        </button>{' '}
        {health && <span className="text-muted">{ownerTrouble(owner)}</span>}
      </>
    ),
    'Written by': resource.producer && describeProducer(resource.producer),
    'ARM ID': armId && <Code>{armId}</Code>,
    'Implied path': impliedArmId && <Code>{impliedArmId}</Code>,
  };
  return (
    <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1.5 wrap-anywhere">
      {Object.entries(facts)
        .filter(([, value]) => value !== null)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-muted">{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
