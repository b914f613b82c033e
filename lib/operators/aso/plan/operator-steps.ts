import { join } from 'shlex';
import type { CheckedSource } from '../../../engine/check';
import { accessFlags } from '../../../model/kubectl';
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
  // The other tenants need the CRDs that the first one brings.
  const [first, ...tenants] = installationOf(checked.inventory)?.operators ?? [];
  const wait = operator === first && tenants.length > 0 ? ['--wait', '--timeout', '15m'] : [];
  return [join(['helm', 'upgrade', release.name, ...chart, ...place, ...values, ...wait])];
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
          `Upgrade the Deployment in ${operators[0]?.namespace}, which owns the CRDs, and let it roll out before the other tenants.`,
        ]
      : []),
  ];
  return createStep('upgrade', title, { details, producer, commands });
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
  ];
}
