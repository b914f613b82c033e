import { kubectl } from '../../../model/kubectl';
import { isAhead } from '../../../model/release';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { deploymentSubject, upgradeOfOperator } from './support/settings';

const PATCH = JSON.stringify({ spec: { strategy: { type: 'Recreate', rollingUpdate: null } } });

export const recreateStrategy = defineInstallationRule({
  id: 'recreate-strategy',
  description:
    "A server-side apply cannot switch the operator's Deployment to the Recreate strategy of 2.12.",
  severity: 'by release',
  release: SINCE.recreateStrategy,
  impact: 'apply',
  path: 'spec.strategy.rollingUpdate',
  messages: {
    rollingUpdate: {
      problem:
        '{release} switches the Deployment to the Recreate strategy, and a server-side apply of that fails with "rollingUpdate: Forbidden".',
      evidence: 'The {subject} has {path} and is applied server-side.',
      fix: 'Switch the strategy yourself first. That restarts no pod.',
    },
  },
  check: (context) =>
    context.installation.operators
      .filter((operator) => isAhead(SINCE.recreateStrategy, upgradeOfOperator(operator, context)))
      .filter(({ hasRollingUpdate, isServerSideApplied }) => hasRollingUpdate && isServerSideApplied)
      .map((operator) => {
        const patch = ['patch', 'deployment', operator.name, '--type', 'merge', '-p', PATCH];
        const commands = [kubectl(context.access, operator.namespace, ...patch)];
        return { messageId: 'rollingUpdate', subject: deploymentSubject(operator), commands };
      }),
});
