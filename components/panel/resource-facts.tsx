import { ExternalLink } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import { NodeLink } from '@/components/ui/node-link';
import { PageLink } from '@/components/ui/page-link';
import { Place } from '@/components/ui/place';
import {
  describeManagedBy,
  EVIDENCE_NAMES,
  type EffectivePolicy,
  type ReportResource,
} from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';

const POLICY_ORIGINS: Record<EffectivePolicy['from'], string> = {
  object: 'from its own annotation',
  namespace: "from its namespace's annotation",
  operator: "from the operator's setting",
  default: 'by default',
  assumed: "assumed: check the annotations of its namespace, and the operator's default",
};

function Code({ children }: { children: ReactNode }): ReactNode {
  return <span className="font-mono text-xs">{children}</span>;
}

export function PortalLink({ href }: { href: string }): ReactNode {
  return (
    <a href={href} target="_blank" rel="noreferrer" className="link inline-flex items-center gap-1">
      Open in the Azure portal
      <ExternalLink aria-hidden size={12} />
    </a>
  );
}

export function ResourceFacts({
  detail,
  resource,
}: {
  detail: ResourceDetail;
  resource: ReportResource;
}): ReactNode {
  const { source, namespace, version, versionEvidence, armId, impliedArmId, location, owner, ownedBy } =
    resource;
  const { producer, policy, portalUrl, comparison } = detail;
  const facts: Record<string, ReactNode> = {
    Environment: location && detail.builtThrough.length > 0 ? source : null,
    [location ? 'Declared in' : 'Cluster']: location ? <Place of={location} /> : source,
    Namespace: namespace && (
      <PageLink href="/" view={{ namespace }} className="link">
        {namespace}
      </PageLink>
    ),
    'API version': (
      <>
        <Code>{version ?? 'unknown'}</Code>{' '}
        {versionEvidence && <span className="text-muted">from {EVIDENCE_NAMES[versionEvidence]}</span>}{' '}
        {comparison && (
          <PageLink
            href="/changelog"
            view={{ ...comparison, tab: 'compare', resource: resource.id }}
            className="link"
          >
            Compare versions
          </PageLink>
        )}
      </>
    ),
    'Managed by': producer && resource.producer && (
      <PageLink href="/" view={{ producer }} className="link">
        {describeManagedBy(resource.producer)}
      </PageLink>
    ),
    'Azure owner': ownedBy ? (
      <NodeLink node={{ id: ownedBy, kind: owner.kind ?? '', name: owner.name ?? '', namespace }} />
    ) : null,
    'Reconcile policy': policy && (
      <>
        <Code>{policy.value}</Code> <span className="text-muted">{POLICY_ORIGINS[policy.from]}</span>
      </>
    ),
    'ARM ID': armId && (
      <>
        <div className="flex items-start justify-between gap-1">
          <Code>{armId}</Code>
          <CopyButton what="the ARM ID" text={armId} />
        </div>
        {portalUrl && <PortalLink href={portalUrl} />}
      </>
    ),
    'Expected ARM ID': impliedArmId && (
      <>
        <Code>{impliedArmId}</Code>{' '}
        <span className="text-muted">going by its owners; ASO has recorded none here</span>
      </>
    ),
  };
  return (
    <dl className="grid grid-cols-[6.5rem_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1.5 px-4 py-3 wrap-anywhere">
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
