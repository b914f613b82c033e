import { kubectl } from '../../../model/kubectl';
import { describeManagedBy } from '../../../model/names';
import { isAhead } from '../../../model/release';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { deploymentSubject, upgradeOfOperator } from './support/settings';

const PATCH = JSON.stringify({ spec: { strategy: { type: 'Recreate', rollingUpdate: null } } });

// Flux takes back whatever any other kubectl field manager sets.
const FLUX_FLAGS = ['--field-manager', 'flux-client-side-apply'];

/** Where each tool takes a Kustomize patch. */
const PLACES: Record<string, string> = {
  Kustomization: 'spec.patches',
  HelmRelease: 'spec.postRenderers[].kustomize.patches',
  Application: "its kustomization's patches, or spec.source.kustomize.patches",
};

const rollingUpdate = {
  title: "A server-side apply of {release} fails on the Deployment's strategy",
  shortFix: 'Switch it to Recreate first, as `aso-ready plan` says. That restarts no pod.',
  problem:
    '{release} switches the Deployment to the Recreate strategy, and a server-side apply of that fails with "rollingUpdate: Forbidden".',
  evidence: 'The {subject} has {path} and is applied server-side.',
  fix: 'Switch the strategy yourself first. That restarts no pod.',
} as const;

// Not the defaults: a value that is merely repeated stays with its earlier owner.
const EXPLICIT = '{type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}';

export const recreateStrategy = defineInstallationRule({
  id: 'recreate-strategy',
  description:
    "A server-side apply cannot switch the operator's Deployment to the Recreate strategy of 2.12.",
  severity: 'by release',
  release: SINCE.recreateStrategy,
  impact: 'apply',
  path: 'spec.strategy.rollingUpdate',
  example: { before: 'strategy: { type: RollingUpdate }', after: 'strategy: { type: Recreate }' },
  messages: {
    rollingUpdate,
    twoApplies: {
      ...rollingUpdate,
      fix: 'Switch it first, in two commits, since an apply removes only the fields that it owns, and a null is refused too. In {producer} ({place}), patch spec.strategy to {explicit}, and let that sync. Then patch it to {recreate}, and let that sync. Drop the patch after the upgrade. Where no patch can be added, as to a chart in Argo CD, the command does the same. Neither restarts a pod.',
    },
  },
  check: (context) =>
    context.installation.operators
      .filter((operator) => isAhead(SINCE.recreateStrategy, upgradeOfOperator(operator, context)))
      .filter(({ hasRollingUpdate, isServerSideApplied }) => hasRollingUpdate && isServerSideApplied)
      .map((operator) => {
        const patch = ['patch', 'deployment', operator.name, '--type', 'merge', '-p', PATCH];
        const producer = operator.managedBy.find(({ tool }) => tool === 'flux' || tool === 'argo-cd');
        const flags = producer?.tool === 'flux' ? FLUX_FLAGS : [];
        const facts = {
          subject: deploymentSubject(operator),
          commands: [kubectl(context.access, operator.namespace, ...patch, ...flags)],
        };
        if (!producer) return { ...facts, messageId: 'rollingUpdate' };
        const values = {
          producer: describeManagedBy(producer),
          place: PLACES[producer.kind] ?? 'its patches',
          explicit: EXPLICIT,
          recreate: '{type: Recreate}',
        };
        return { ...facts, messageId: 'twoApplies', values };
      }),
});
