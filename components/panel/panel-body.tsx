import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { count } from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';
import { BuiltThrough } from './built-through';
import { CascadingDelete } from './cascading-delete';
import { FindingCard } from './finding-card';
import { HealthSection } from './health-section';
import { OwnerChain, References } from './relations';
import { PortalLink, ResourceFacts } from './resource-facts';
import { Section } from './section';

const PLACEHOLDER_TEXTS = {
  external: 'An Azure resource that no object read here manages. The resources under it name it by ARM ID.',
  missing: 'The resources under it name this owner, but their namespace has no such object.',
  unreadable: 'The resources under it name this owner, but its kind could not be listed. It may well exist.',
};

const NOT_IN_MANIFESTS =
  'The resources under it name this owner, but these files do not declare it in their namespace.';

export function PanelBody({ detail }: { detail: ResourceDetail }): ReactNode {
  const { resource, standsFor, sourceType, findings, below, yaml, portalUrl } = detail;
  const under = (['blocker', 'warning'] as const).flatMap((severity) =>
    below[severity] > 0 ? count(below[severity], severity) : [],
  );
  const hasBelow = under.length > 0;
  return (
    <div tabIndex={0} className="divide-y overflow-y-auto">
      {detail.isTerminating && (
        <p className="bg-warning/10 px-4 py-2">
          <span className="font-medium">It is being deleted.</span> It has a deletionTimestamp, and stays
          until its finalizers are done.
        </p>
      )}
      {standsFor && (
        <p className="p-4">
          {standsFor === 'missing' && sourceType === 'manifests'
            ? NOT_IN_MANIFESTS
            : PLACEHOLDER_TEXTS[standsFor]}{' '}
          {portalUrl && <PortalLink href={portalUrl} />}
        </p>
      )}
      {resource && <ResourceFacts detail={detail} resource={resource} />}
      {(resource !== null || hasBelow) && (
        <Section title="Findings">
          {findings.length > 0 && (
            <ul className="space-y-2">
              {findings.map((finding) => (
                <FindingCard key={finding.id} finding={finding} />
              ))}
            </ul>
          )}
          {resource && findings.length === 0 && <p className="text-muted">No finding on this resource.</p>}
          {hasBelow && <p className="text-muted">The resources under it have {under.join(' and ')}.</p>}
        </Section>
      )}
      <BuiltThrough steps={detail.builtThrough} />
      <HealthSection detail={detail} />
      <OwnerChain detail={detail} />
      <References references={detail.references} namespace={detail.namespace} />
      <CascadingDelete id={detail.id} reach={detail.reach} />
      {yaml !== null && (
        <Section title="YAML, masked and shortened: do not apply it">
          <CodeBlock what="the masked YAML" code={yaml} isYaml />
        </Section>
      )}
    </div>
  );
}
