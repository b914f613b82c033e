import type { CheckedSource } from '../../../engine/check';
import { MASK } from '../../../model/masking/mask-text';
import type { UpgradeStep } from '../../../model/plan';
import { covers, isAfter } from '../../../model/release';
import type { OperatorDeployment } from '../cluster/types';
import { parseCrdPattern } from '../crd-pattern';
import { installationOf } from '../installation';
import { SINCE } from '../milestones';
import { upgradeBringing } from './step';

/** Its maker's own registry. The charts' default, under gcr.io/kubebuilder, has been withdrawn. */
const PROXY_IMAGE = 'quay.io/brancz/kube-rbac-proxy:v0.13.1';
const PROXY_VALUE = `image.kubeRBACProxy=${PROXY_IMAGE}`;

/** Values that only the reader can decide on. */
const CHOICES = [
  [
    SINCE.syncPeriodNever,
    'If AZURE_SYNC_PERIOD is empty and you want no periodic sync',
    'azureSyncPeriod=never',
  ],
  [SINCE.optionalPodIdentity, 'If ASO signs in through AAD Pod Identity', 'aadPodIdentity.enable=true'],
  [SINCE.tls13, 'If your API server or a scraper lacks TLS 1.3', 'tlsMinVersion=VersionTLS12'],
] as const;

function pullsWithdrawnImage(release: string | null, operator: OperatorDeployment | undefined): boolean {
  return release !== null && isAfter(SINCE.noRbacProxy, release) && !operator?.hasOwnProxyImage;
}

/** The pattern that a release needs, if the steps before it were taken. */
export function crdPatternAt(
  release: string,
  { crdPattern }: OperatorDeployment,
  { inventory, catalogue, installed }: CheckedSource,
): string {
  const gainsPattern =
    !crdPattern &&
    installed !== null &&
    upgradeBringing(SINCE.crdPattern, [{ from: installed, to: release }]);
  const groups = new Set(inventory.resources.flatMap((resource) => catalogue.kind(resource)?.group ?? []));
  const pattern = gainsPattern
    ? [...groups]
        .map((group) => `${group}/*`)
        .sort()
        .join(';')
    : crdPattern;
  const isDropped = ({ served }: (typeof catalogue.kinds)[number]): boolean =>
    !covers(served, release) && isAfter(release, served.from);
  return parseCrdPattern(pattern)
    .filter(({ matches }) => {
      const kinds = catalogue.kinds.filter(matches);
      return kinds.length === 0 || !kinds.every(isDropped);
    })
    .map(({ text }) => text)
    .join(';');
}

export function proxyValue(release: string | null, operator: OperatorDeployment): string[] {
  return pullsWithdrawnImage(release, operator) ? ['--set-literal', PROXY_VALUE] : [];
}

/** The flags for the values that must change on a leg. All others are reused. */
export function changedValues(
  operator: OperatorDeployment,
  { from, to }: UpgradeStep,
  checked: CheckedSource,
): string[] {
  const ownsCrds = operator === installationOf(checked.inventory)?.operators[0];
  const [before, after] = [from ?? to, to].map((release) => crdPatternAt(release, operator, checked));
  const changesPattern = ownsCrds && after !== before && !after?.includes(MASK);
  return [...(changesPattern ? ['--set-literal', `crdPattern=${after}`] : []), ...proxyValue(to, operator)];
}

/** What to say of the values on a leg, with or without a helm command. */
export function describeValues(
  upgrade: UpgradeStep,
  operator: OperatorDeployment | undefined,
  hasCommand: boolean,
): string[] {
  const { from, to } = upgrade;
  const withdrawn = 'pulls gcr.io/kubebuilder/kube-rbac-proxy, which has been withdrawn';
  const choices = CHOICES.filter(([release]) => hasCommand && upgradeBringing(release, [upgrade]));
  return [
    pullsWithdrawnImage(to, operator) &&
      `${to} ${withdrawn}. ${hasCommand ? 'The command sets' : 'Set'} that container's image (Helm: image.kubeRBACProxy) to ${PROXY_IMAGE}; mirror it if your nodes cannot pull from there.`,
    pullsWithdrawnImage(from, operator) &&
      `${from} ${pullsWithdrawnImage(to, operator) ? 'pulls it too' : withdrawn}. To go back, ${hasCommand ? `run this step's command with --version ${from} and --set ${PROXY_VALUE}: helm rollback takes no values` : `set that container's image to ${PROXY_IMAGE}`}.`,
    ...choices.map(([, condition, value]) => `${condition}, add --set ${value} to the helm command.`),
  ].filter((detail) => detail !== false);
}
