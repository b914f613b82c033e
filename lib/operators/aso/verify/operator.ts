import { kubectl } from '../../../model/kubectl';
import { isAfter, minorOf } from '../../../model/release';
import { count } from '../../../model/util/words';
import type { Outcome, Problem } from '../../../model/verification';
import { DEPLOYMENTS } from '../cluster/deployment';
import type { OperatorDeployment } from '../cluster/types';
import { deploymentRelease } from '../cluster/version-evidence';
import { installationOf } from '../installation';
import { failed, notKnownYet, notYet, satisfies, unknown, type VerifyContext } from './context';
import type { Rollout } from './observe';

function nameOf({ namespace, name }: OperatorDeployment): string {
  return `Deployment ${namespace}/${name}`;
}

function progressOf({ status }: Rollout): Rollout['status']['conditions'][number] | undefined {
  return status.conditions.find(({ type }) => type === 'Progressing');
}

/** As `kubectl rollout status` has it, except that no pod at all is no success. */
function rolloutProblem(rollout: Rollout, subject: string, look: string[]): Problem | null {
  const { metadata, spec, status } = rollout;
  const pods = `${status.updatedReplicas} of ${count(spec.replicas, 'pod')} updated, ${status.availableReplicas} available`;
  if (spec.replicas === 0) return failed('The operator is scaled to 0.', subject);
  if (status.observedGeneration < metadata.generation) return notYet('The rollout has not begun.', subject);
  if (progressOf(rollout)?.reason === 'ProgressDeadlineExceeded')
    return failed(`The rollout is stuck (ProgressDeadlineExceeded): ${pods}.`, subject, look);
  const old = status.replicas - status.updatedReplicas;
  if (old <= 0 && Math.min(status.updatedReplicas, status.availableReplicas) >= spec.replicas) return null;
  return spec.paused
    ? failed(`The rollout is paused: ${pods}.`, subject)
    : notYet(`The rollout is not done: ${pods}${old > 0 ? `, ${old} old` : ''}.`, subject, look);
}

function deploymentProblem(
  operator: OperatorDeployment,
  rollout: Rollout | null,
  { target, from, inventory: { access } }: VerifyContext,
): Problem | null {
  const subject = nameOf(operator);
  const release = deploymentRelease(operator) ?? from ?? null;
  if (release !== null && !satisfies(release, target)) {
    const problem = isAfter(minorOf(release), target) ? failed : notYet;
    return problem(`The operator runs ${release}, not ${target}.`, subject);
  }
  if (!rollout) return notKnownYet('The rollout could not be read.', subject);
  const look = [
    kubectl(access, operator.namespace, 'get', 'pods'),
    kubectl(
      access,
      operator.namespace,
      'logs',
      `deployment/${operator.name}`,
      '--all-containers',
      '--tail=20',
    ),
  ];
  const unnamed = `Neither the image's tag nor a label names the release. If it is ${target}, add --from ${target}.`;
  return rolloutProblem(rollout, subject, look) ?? (release === null ? unknown(unnamed, subject) : null);
}

function absenceProblems({ inventory, observed, before, target, from }: VerifyContext): Problem[] {
  const unread = inventory.gaps.find(({ subject }) => subject === DEPLOYMENTS);
  if (unread) return [(unread.reason === 'forbidden' ? unknown : notKnownYet)(unread.message, DEPLOYMENTS)];
  const namespaces = new Set(observed.operators.map(({ namespace }) => namespace));
  const gone = ((before && installationOf(before)?.operators) ?? [])
    .filter(({ namespace }) => !namespaces.has(namespace))
    .map((operator) => notYet('An operator that the snapshot has is gone.', nameOf(operator)));
  if (gone.length > 0 || namespaces.size > 0 || satisfies(from ?? null, target)) return gone;
  return [notKnownYet(`No Deployment of ASO was found. If ${target} runs elsewhere, add --from ${target}.`)];
}

export function checkOperator(context: VerifyContext): Outcome {
  const { operators, rollouts } = context.observed;
  const problems = [
    ...operators.flatMap(
      (operator, index) => deploymentProblem(operator, rollouts[index] ?? null, context) ?? [],
    ),
    ...absenceProblems(context),
  ];
  if (operators.length === 0)
    return {
      summary: 'No Deployment was found, so the release is taken from --from.',
      problems,
      notes: [],
      isSkipped: true,
    };
  const releases = new Set(operators.map((operator) => deploymentRelease(operator) ?? context.target));
  const available = rollouts.reduce((sum, rollout) => sum + (rollout?.status.availableReplicas ?? 0), 0);
  const summary = `${[...releases].join(' and ')} has rolled out: ${count(operators.length, 'Deployment')}, ${count(available, 'pod')} available.`;
  return { summary, problems, notes: [] };
}

/** When the last rollout ended, in milliseconds; 0 where no Deployment says. */
export function rolledOutAt({ observed }: VerifyContext): number {
  const times = observed.rollouts.map((rollout) =>
    Date.parse((rollout && progressOf(rollout)?.lastUpdateTime) ?? ''),
  );
  return Math.max(0, ...times.filter(Number.isFinite));
}
