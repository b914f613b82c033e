import { severityOfBreak } from '../../../engine/rules/support/timing';
import { kubectl } from '../../../model/kubectl';
import { isAhead } from '../../../model/release';
import type { InstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { deploymentSubject, upgradeOfOperator } from './support/settings';

const PATCH = JSON.stringify({ spec: { strategy: { type: 'Recreate', rollingUpdate: null } } });

export const recreateStrategy: InstallationRule = {
  id: 'recreate-strategy',
  description:
    "A server-side apply cannot switch the operator's Deployment to the Recreate strategy of 2.12.",
  check(subject) {
    const release = SINCE.recreateStrategy;
    return subject.installation.operators
      .filter((operator) => isAhead(release, upgradeOfOperator(operator, subject)))
      .filter(({ hasRollingUpdate, isServerSideApplied }) => hasRollingUpdate && isServerSideApplied)
      .map((operator) => ({
        severity: severityOfBreak(release, subject),
        release,
        until: null,
        impact: 'apply',
        subject: deploymentSubject(operator),
        path: 'spec.strategy.rollingUpdate',
        message: `${release} switches the Deployment to the Recreate strategy, and a server-side apply of that fails with "rollingUpdate: Forbidden".`,
        evidence: `The Deployment in ${operator.namespace} has spec.strategy.rollingUpdate and is applied server-side.`,
        remedy: 'Switch the strategy yourself first. That restarts no pod.',
        commands: [
          kubectl(
            subject.access,
            operator.namespace,
            'patch',
            'deployment',
            operator.name,
            '--type',
            'merge',
            '-p',
            PATCH,
          ),
        ],
      }));
  },
};
