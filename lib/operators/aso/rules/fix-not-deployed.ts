import { ENGINE_RULES } from '../../../engine/all-rules';
import { defineRule } from '../../../engine/define-rule';
import { describeManagedBy } from '../../../model/names';
import { stallFinderOf } from '../stalled';

export const fixNotDeployed = defineRule({
  id: 'fix-not-deployed',
  description:
    'A fix is due in a suspended Flux Kustomization or HelmRelease, or in an Application that does not sync.',
  isCacheable: true,
  isRisk: true,
  messages: {
    suspended: {
      title: 'Flux is suspended, so no fix arrives',
      problem: 'A fix for this resource will not reach the cluster from Git: {deployer} is suspended.',
      evidence: '{deployer} has {setting}.',
      fix: 'Find out why it was suspended, and what else resuming it would apply or prune. Resume it once the fix is merged, and see that the fix has arrived before you upgrade.',
    },
    manual: {
      title: 'A fix arrives only with a manual sync',
      problem:
        'A fix for this resource will not reach the cluster from Git by itself: {deployer} does not sync automatically.',
      evidence: '{deployer} has no automated sync in spec.syncPolicy.',
      fix: 'Once the fix is merged, read the diff of the Application and sync it. See that the fix has arrived before you upgrade.',
    },
  },
  check(context) {
    const stall = stallFinderOf(context.inventory)?.(context.resource);
    if (!stall) return null;
    const isDue = ENGINE_RULES.resourceRules.some(({ check }) =>
      check(context).some(({ severity }) => severity === 'blocker'),
    );
    if (!isDue) return null;
    const { producer, switchState } = stall;
    const setting =
      producer.tool === 'flux' ? 'spec.suspend: true' : 'the annotation argocd.argoproj.io/skip-reconcile';
    const values = { deployer: describeManagedBy(producer), setting };
    return { messageId: switchState === 'suspended' ? 'suspended' : 'manual', values };
  },
});
