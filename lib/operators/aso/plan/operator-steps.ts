import { join } from 'shlex';
import { isAfter } from '../../../model/release';
import type { OperatorDeployment } from '../../../model/installation';
import { accessFlags, kubectl } from '../../../model/kubectl';
import { whyCrdsAreManual } from '../installation';
import { CHART_REPOSITORY, crdAssetUrl } from '../keys';
import { SINCE } from '../milestones';
import type { Assessment } from '../../../engine/check';
import { describeProducer } from '../../../model/names';
import { changedValues, describeValues } from './helm-values';
import { createStep, type Scheduled } from './step';
import type { Leg, Step } from '../../../model/plan';

function helmUpgrade(operator: OperatorDeployment, leg: Leg, assessment: Assessment): string[] {
  const { producers, namespace } = operator;
  const { from, to } = leg;
  const { access } = assessment.inventory;
  const release = producers.find(({ kind }) => kind === 'Helm release');
  // The betas' charts hold the CRDs themselves, so a wrong step there deletes every object.
  if (
    !release ||
    producers.some(({ tool }) => tool !== 'helm') ||
    from === null ||
    isAfter(SINCE.stable, from)
  )
    return [];
  const chart = ['azure-service-operator', '--repo', CHART_REPOSITORY, '--version', to];
  const place = [...accessFlags(access, '--kube-context'), '-n', release.namespace ?? namespace];
  const values = ['--reset-then-reuse-values', ...changedValues(operator, leg, assessment)];
  return [join(['helm', 'upgrade', release.name, ...chart, ...place, ...values])];
}

function upgradeStep(leg: Leg, assessment: Assessment): Step {
  const {
    inventory: { installation },
    catalogue,
  } = assessment;
  const title = `Upgrade ASO to ${leg.to}`;
  if (installation?.capzSign) {
    const capz = catalogue.notes.capzReleases[leg.to];
    return createStep('upgrade', title, {
      details: [
        `Upgrade CAPZ${capz ? ` to ${capz}` : ' to a release that deploys it'}, and not ASO on its own.`,
      ],
    });
  }
  const operators = installation?.operators ?? [];
  const commands = operators.flatMap((operator) => helmUpgrade(operator, leg, assessment));
  const producer = operators[0]?.producers.find(({ tool }) => tool !== 'helm') ?? null;
  const how = producer
    ? `Change the version in the source of ${describeProducer(producer)}.`
    : 'Use the tool that installed it, and keep its --crd-pattern, unless a step above changes it.';
  const details = [
    commands.length > 0
      ? 'The command needs Helm 3.14 or later. If your values pin the image, change that too.'
      : how,
    ...describeValues(leg, operators[0], commands.length > 0),
    ...(operators.length > 1
      ? [
          `Upgrade the Deployment in ${operators[0]?.namespace}, which owns the CRDs, before the other tenants.`,
        ]
      : []),
  ];
  return createStep('upgrade', title, { details, producer, commands });
}

function verifyStep({ to }: Leg, { inventory: { installation, access, namespaces } }: Assessment): Step {
  if (!installation)
    return createStep('verify', 'Verify', {
      details: [`Run aso-ready check on the manifests with --target ${to}, and on the cluster too.`],
    });
  const scope = [...accessFlags(access), ...(namespaces ?? []).flatMap((namespace) => ['-n', namespace])];
  // Without a Deployment, the check is incomplete until it is told the release.
  const from = installation.operators.length === 0 ? ['--from', to] : [];
  return createStep('verify', 'Verify', {
    details: [
      `The operator should be ready on ${to}, and the check should find no blocker and no skew. Give the resources time to be Ready again before the next hop.`,
    ],
    commands: [
      ...installation.operators.map(({ name, namespace }) =>
        kubectl(access, namespace, 'get', 'deployment', name, '-o', 'wide'),
      ),
      join(['aso-ready', 'check', ...scope, ...from, '--target', to]),
    ],
  });
}

export function scheduleUpgrade(leg: Leg, assessment: Assessment): Scheduled[] {
  const {
    inventory: { installation },
    installed,
  } = assessment;
  const applyCrds = createStep('apply-crds', `Apply the CRDs of ${leg.to}`, {
    details: [
      `Take the ones that you have installed from ${crdAssetUrl(leg.to)}, and apply them server-side, without pruning.`,
    ],
  });
  const isManual = installation !== null && whyCrdsAreManual(installation, installed) !== null;
  return [
    ...(isManual ? [{ leg, phase: 'upgrade', step: applyCrds } as const] : []),
    { leg, phase: 'upgrade', step: upgradeStep(leg, assessment) },
    { leg, phase: 'last', step: verifyStep(leg, assessment) },
  ];
}
