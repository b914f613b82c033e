import { join, quote } from 'shlex';
import type { CheckedSource } from '../../../engine/check';
import { accessFlags, kubectl } from '../../../model/kubectl';
import { MASK } from '../../../model/masking/mask-text';
import { describeManagedBy } from '../../../model/names';
import { pinsOf } from '../../../model/operators';
import type { UpgradeStep, Step } from '../../../model/plan';
import { isAfter } from '../../../model/release';
import type { ManagedBy } from '../../../model/resource';
import type { OperatorDeployment } from '../cluster/types';
import { installationOf, whyCrdsAreManual } from '../installation';
import { CHART_REPOSITORY, crdAssetUrl, DEPLOYMENT_NAME, OPERATOR_NAME, USUAL_NAMESPACES } from '../keys';
import { SINCE } from '../milestones';
import { fileName } from './file-name';
import { changedValues, crdPatternAt, describeValues, proxyValue } from './helm-values';
import { chain } from './recreate/shell';
import { createStep, type Scheduled } from './step';

const UPSTREAM_IMAGE = 'mcr.microsoft.com/k8s/azureserviceoperator:';

/** Only where Helm alone installed it. */
function helmReleaseOf({ managedBy }: OperatorDeployment, from: string | null): ManagedBy | undefined {
  // The betas' charts hold the CRDs themselves, so a wrong step there deletes every object.
  if (from === null || isAfter(SINCE.stable, from) || managedBy.some(({ tool }) => tool !== 'helm'))
    return undefined;
  return managedBy.find(({ kind }) => kind === 'Helm release');
}

function helmCommand(
  { namespace }: OperatorDeployment,
  release: ManagedBy,
  version: string,
  flags: string[],
  { inventory: { access } }: CheckedSource,
): string {
  const chart = ['helm', 'upgrade', release.name, 'azure-service-operator', '--repo', CHART_REPOSITORY];
  const place = [...accessFlags(access, '--kube-context'), '-n', release.namespace ?? namespace];
  return `${join(chart)} --version ${version} ${join([...place, '--reset-then-reuse-values', ...flags])}`;
}

function helmUpgrade(operator: OperatorDeployment, upgrade: UpgradeStep, checked: CheckedSource): string[] {
  const release = helmReleaseOf(operator, upgrade.from);
  if (!release) return [];
  // The other tenants need the CRDs that the first one brings.
  const [first, ...tenants] = installationOf(checked.inventory)?.operators ?? [];
  const wait = operator === first && tenants.length > 0 ? ['--wait', '--timeout', '15m'] : [];
  const flags = [...changedValues(operator, upgrade, checked), ...wait];
  return [helmCommand(operator, release, quote(upgrade.to), flags, checked)];
}

/** Installs the release in $RELEASE. helm rollback goes by revision, which a second attempt has moved on. */
export function helmReinstall(checked: CheckedSource): string[] {
  const { inventory, installed } = checked;
  const installation = installationOf(inventory);
  if (!installation || installation.capzEvidence) return [];
  return installation.operators.flatMap((operator) => {
    const release = helmReleaseOf(operator, installed);
    return release
      ? helmCommand(operator, release, '"${RELEASE:?}"', proxyValue(installed, operator), checked)
      : [];
  });
}

/** Only for upstream's manifest as it is: applying it would undo another name, image or setting. */
function plainUpgrade(upgrade: UpgradeStep, checked: CheckedSource): string[] {
  const { inventory } = checked;
  const [operator, ...tenants] = installationOf(inventory)?.operators ?? [];
  if (!operator || tenants.length > 0 || !upgrade.from || isAfter(SINCE.noRbacProxy, upgrade.from)) return [];
  const { name, namespace, image, managedBy, crdManagement, settings, isServerSideApplied } = operator;
  const pattern = crdPatternAt(upgrade.to, operator, checked);
  const isAsPublished =
    managedBy.length === 0 &&
    name === DEPLOYMENT_NAME &&
    namespace === USUAL_NAMESPACES[0] &&
    image?.startsWith(UPSTREAM_IMAGE) &&
    crdManagement === null &&
    !Object.values(settings).some((setting) => setting && 'value' in setting);
  if (!isAsPublished || pattern === '' || pattern.includes(MASK)) return [];
  const file = `${fileName('aso', inventory, upgrade.to)}.yaml`;
  const flags = [...(isServerSideApplied ? ['--server-side'] : []), '-f', file];
  const template = join(['asoctl', 'export', 'template', '--version', upgrade.to, '--crd-pattern', pattern]);
  return [
    chain([`${template} >${file}`, kubectl(inventory.access, null, 'diff', ...flags)]),
    kubectl(inventory.access, null, 'apply', ...flags),
  ];
}

const PINNED = { chart: "the chart's version", image: "the image's tag", url: 'the release in the URL' };

interface Method {
  /** The same for every release. */
  how: string;
  isInGit?: boolean;
  isHelm?: boolean;
  commands?: string[];
  producer?: ManagedBy;
}

/** How ASO was installed decides how it is upgraded. */
export function methodOf(upgrade: UpgradeStep, checked: CheckedSource): Method {
  const installation = installationOf(checked.inventory);
  if (installation?.capzEvidence)
    return {
      how: 'CAPZ deploys ASO: upgrade CAPZ as you installed it, with clusterctl or in Git, and never ASO on its own.',
    };
  const operators = installation?.operators ?? [];
  const producer = operators[0]?.managedBy.find(({ tool }) => tool !== 'helm');
  const commands = operators.flatMap((operator) => helmUpgrade(operator, upgrade, checked));
  if (commands.length > 0) {
    const how =
      'The helm command needs Helm 3.14 or later, but not 4.0.0 to 4.1.0. If your values pin the image, change that too.';
    return { how, isHelm: true, commands, producer };
  }
  if (producer) {
    const field =
      producer.kind === 'HelmRelease' ? "the chart's version in" : "ASO's version in the source of";
    const isInGit = producer.tool === 'flux' || producer.tool === 'argo-cd';
    const how = `Set ${field} ${describeManagedBy(producer)}${isInGit ? ' in Git, merge, and let it sync' : ''}. A helm or kubectl command would be undone.`;
    return { how, isInGit, producer };
  }
  const pins = pinsOf(checked.inventory, OPERATOR_NAME).map(
    ({ from, file, line }) => `${PINNED[from]} at ${file}:${line}`,
  );
  if (pins.length > 0)
    return {
      how: `In Git, set ${pins.join(' and ')} to the release, merge, and let it sync.`,
      isInGit: true,
    };
  const plain = plainUpgrade(upgrade, checked);
  return plain.length > 0
    ? {
        how: "The first upgrade command writes upstream's manifest and shows the difference. Carry your own changes over to that file before the second applies it.",
        commands: plain,
      }
    : {
        how: 'Upgrade with the tool that installed ASO, and keep its --crd-pattern, unless a step changes it.',
      };
}

function operatorStep(upgrade: UpgradeStep, checked: CheckedSource): Step {
  const { inventory, catalogue } = checked;
  const installation = installationOf(inventory);
  const { how, isInGit, isHelm = false, commands = [], producer = null } = methodOf(upgrade, checked);
  const title = `Upgrade ASO to ${upgrade.to}${isInGit ? ' in Git' : ''}`;
  if (installation?.capzEvidence) {
    const capz = catalogue.notes.capzReleases[upgrade.to];
    return createStep('upgrade', title, {
      details: [`Upgrade CAPZ${capz ? ` to ${capz}` : ' to a release that deploys it'}.`],
    });
  }
  const details = [
    how,
    ...describeValues(upgrade, installation?.operators[0], isHelm),
    ...tenantOrder(checked),
  ];
  return createStep('upgrade', title, { details, producer, commands });
}

export function tenantOrder({ inventory }: CheckedSource): string[] {
  const [first, ...tenants] = installationOf(inventory)?.operators ?? [];
  return first && tenants.length > 0
    ? [
        `Upgrade the Deployment in ${first.namespace}, which owns the CRDs, and let it roll out before the other tenants.`,
      ]
    : [];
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
