import { isAfter } from '../../model/release';
import type { Installation, OperatorDeployment } from '../../model/installation';
import type { Resource } from '../../model/inventory';
import { literalSetting } from './cluster/deployment';
import { isAsoV1Deployment, type CrdIdentity } from './cluster/detection';
import { CAPZ_NAMESPACE, LABELS } from './keys';
import { SINCE } from './milestones';
import { releaseSigns } from './cluster/version-evidence';

interface Evidence extends Partial<Installation> {
  deployments: OperatorDeployment[];
  identities: CrdIdentity[];
  resources: Resource[];
}

function capzSignOf([operator]: OperatorDeployment[], crds: CrdIdentity[]): string | null {
  const isLabelled = [operator, ...crds].some(
    (entry) => entry?.labels[LABELS.provider] === 'infrastructure-azure',
  );
  if (isLabelled) return `It has the label ${LABELS.provider}=infrastructure-azure.`;
  const namespace = operator?.namespace ?? crds[0]?.webhookService?.namespace;
  return namespace === CAPZ_NAMESPACE ? `It runs in ${CAPZ_NAMESPACE}.` : null;
}

export function describeInstallation({
  deployments,
  identities,
  resources,
  ...rest
}: Evidence): Installation {
  // Of several tenants, the one that serves the webhook owns the CRDs.
  const webhookNamespaces = new Set(identities.map((crd) => crd.webhookService?.namespace));
  const ownsCrds = ({ namespace }: OperatorDeployment): number => Number(webhookNamespaces.has(namespace));
  const operators = deployments
    .filter((deployment) => !isAsoV1Deployment(deployment))
    .sort((left, right) => ownsCrds(right) - ownsCrds(left));
  return {
    signs: releaseSigns(operators, identities, resources),
    crds: null,
    operators,
    webhookServices: [],
    caBundleLength: 0,
    capzSign: capzSignOf(operators, identities),
    leftovers: [],
    namespacePolicies: {},
    ...rest,
  };
}

/** Why the operator will not upgrade its own CRDs; null if it will, or if CAPZ does. */
export function whyCrdsAreManual(
  { operators: [operator], capzSign }: Installation,
  installed: string | null,
): string | null {
  if (!operator || capzSign || literalSetting(operator.settings.AZURE_OPERATOR_MODE) === 'watchers')
    return null;
  if (operator.crdManagement === 'none') return 'The operator runs with --crd-management=none.';
  const hasFlag = installed !== null && !isAfter(SINCE.crdPattern, installed);
  // A GitOps tool may have rendered the chart without Helm's own marks.
  const isFromChart = operator.producers.length > 0;
  return hasFlag && isFromChart && operator.crdPattern === null
    ? 'The Deployment has no --crd-pattern, as with the chart value installCRDs=false, which also takes away the right to write CRDs.'
    : null;
}
