import { join } from 'shlex';
import type { CheckedSource } from '../../../engine/check';
import { accessFlags, kubectl } from '../../../model/kubectl';
import { describeManagedBy } from '../../../model/names';
import type { UpgradeStep, Step } from '../../../model/plan';
import { isAfter } from '../../../model/release';
import type { OperatorDeployment } from '../cluster/types';
import { installationOf, whyCrdsAreManual } from '../installation';
import { CHART_REPOSITORY, crdAssetUrl } from '../keys';
import { SINCE } from '../milestones';
import { changedValues, describeValues } from './helm-values';
import { createStep, type Scheduled } from './step';

function helmUpgrade(operator: OperatorDeployment, upgrade: UpgradeStep, checked: CheckedSource): string[] {
  const { managedBy, namespace } = operator;
  const { from, to } = upgrade;
  const { access } = checked.inventory;
  const release = managedBy.find(({ kind }) => kind === 'Helm release');
  // The betas' charts hold the CRDs themselves, so a wrong step there deletes every object.
  if (
    !release ||
    managedBy.some(({ tool }) => tool !== 'helm') ||
    from === null ||
    isAfter(SINCE.stable, from)
  )
    return [];
  const chart = ['azure-service-operator', '--repo', CHART_REPOSITORY, '--version', to];
  const place = [...accessFlags(access, '--kube-context'), '-n', release.namespace ?? namespace];
  const values = ['--reset-then-reuse-values', ...changedValues(operator, upgrade, checked)];
  return [join(['helm', 'upgrade', release.name, ...chart, ...place, ...values])];
}

function operatorStep(upgrade: UpgradeStep, checked: CheckedSource): Step {
  const { inventory, catalogue } = checked;
  const installation = installationOf(inventory);
  const title = `Upgrade ASO to ${upgrade.to}`;
  if (installation?.capzEvidence) {
    const capz = catalogue.notes.capzReleases[upgrade.to];
    return createStep('upgrade', title, {
      details: [
        `Upgrade CAPZ${capz ? ` to ${capz}` : ' to a release that deploys it'}, and not ASO on its own.`,
      ],
    });
  }
  const operators = installation?.operators ?? [];
  const commands = operators.flatMap((operator) => helmUpgrade(operator, upgrade, checked));
  const producer = operators[0]?.managedBy.find(({ tool }) => tool !== 'helm') ?? null;
  const how = producer
    ? `Change the version in the source of ${describeManagedBy(producer)}.`
    : 'Use the tool that installed it, and keep its --crd-pattern, unless a step above changes it.';
  const details = [
    commands.length > 0
      ? 'The command needs Helm 3.14 or later. If your values pin the image, change that too.'
      : how,
    ...describeValues(upgrade, operators[0], commands.length > 0),
    ...(operators.length > 1
      ? [
          `Upgrade the Deployment in ${operators[0]?.namespace}, which owns the CRDs, before the other tenants.`,
        ]
      : []),
  ];
  return createStep('upgrade', title, { details, producer, commands });
}

function verifyStep({ to }: UpgradeStep, { inventory }: CheckedSource): Step {
  const { access, namespaces } = inventory;
  const installation = installationOf(inventory);
  if (!installation)
    return createStep('verify', 'Verify', {
      details: [`Run aso-ready check on the manifests with --target ${to}, and on the cluster too.`],
    });
  const scope = [...accessFlags(access), ...(namespaces ?? []).flatMap((namespace) => ['-n', namespace])];
  // Without a Deployment, the check is incomplete until it is told the release.
  const from = installation.operators.length === 0 ? ['--from', to] : [];
  return createStep('verify', 'Verify', {
    details: [
      `The operator should be ready on ${to}, and the check should find no blocker and no skew. Give the resources time to be Ready again before the next upgrade.`,
    ],
    commands: [
      ...installation.operators.map(({ name, namespace }) =>
        kubectl(access, namespace, 'get', 'deployment', name, '-o', 'wide'),
      ),
      join(['aso-ready', 'check', ...scope, ...from, '--target', to]),
    ],
  });
}

export function scheduleUpgrade(upgrade: UpgradeStep, checked: CheckedSource): Scheduled[] {
  const { inventory, installed } = checked;
  const installation = installationOf(inventory);
  const applyCrds = createStep('apply-crds', `Apply the CRDs of ${upgrade.to}`, {
    details: [
      `Take the ones that you have installed from ${crdAssetUrl(upgrade.to)}, and apply them server-side, without pruning.`,
    ],
  });
  const isManual = installation !== null && whyCrdsAreManual(installation, installed) !== null;
  return [
    ...(isManual ? [{ upgrade, phase: 'upgrade', step: applyCrds } as const] : []),
    { upgrade, phase: 'upgrade', step: operatorStep(upgrade, checked) },
    { upgrade, phase: 'last', step: verifyStep(upgrade, checked) },
  ];
}
