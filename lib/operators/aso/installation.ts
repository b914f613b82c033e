import * as z from 'zod';
import { defineSourceRule, type Messages, type RuleDefinition } from '../../engine/define-rule';
import type { OperatorContext, Rule } from '../../engine/operator';
import { installationSchema } from '../../model/installation';
import type { Inventory } from '../../model/inventory';
import { maskNameOrNull } from '../../model/masking/shapes';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { text, textOrNull } from '../../model/shapes';
import { remember } from '../../model/util/collections';
import type { CrdIdentity } from '../../sources/cluster/kinds';
import { literalSetting, maskDeployment } from './cluster/deployment';
import { isAsoV1Deployment } from './cluster/detection';
import { deploymentSchema, webhookServiceSchema, type OperatorDeployment } from './cluster/types';
import { versionEvidenceOf } from './cluster/version-evidence';
import { CAPZ_NAMESPACE, LABELS, OPERATOR_NAME } from './keys';
import { SINCE } from './milestones';

export const asoInstallationSchema = installationSchema.extend({
  /** The one that owns the CRDs comes first. */
  operators: z.array(deploymentSchema.overwrite(maskDeployment)),
  webhookServices: z.array(webhookServiceSchema),
  /** The length of the webhooks' CA bundle, in base64. */
  caBundleLength: z.number(),
  /** What shows that Cluster API Provider Azure installed it, if anything. */
  capzEvidence: textOrNull,
  /** The CRDs of ASO v1. */
  leftovers: z.array(text),
  /** The reconcile-policy annotation of each namespace that could be read. */
  namespacePolicies: z.record(text, textOrNull.overwrite(maskNameOrNull)),
  /** How many Flux and Argo CD objects that may have to deploy a fix could not be read. */
  unseenDeployers: z.number().optional(),
});

export type AsoInstallation = z.infer<typeof asoInstallationSchema>;

const NOTHING_KNOWN = {
  operators: [],
  webhookServices: [],
  caBundleLength: 0,
  capzEvidence: null,
  leftovers: [],
  namespacePolicies: {},
};

// It is asked for each resource.
const completed = remember((own: Inventory['installations'][string]): AsoInstallation => ({
  ...NOTHING_KNOWN,
  ...own,
}));

/** Null for manifests, and where ASO was not found. A restricted viewer's has only what every operator's has. */
export function installationOf({ installations }: Inventory): AsoInstallation | null {
  const own = installations[OPERATOR_NAME];
  return own ? completed(own) : null;
}

export interface InstallationContext extends OperatorContext, Pick<Inventory, 'resources' | 'access'> {
  installation: AsoInstallation;
  /** False where the target is the default. */
  isTargetChosen: boolean;
}

/** A rule that checks ASO's installation, where a source shows one. */
export function defineInstallationRule<const Own extends Messages>(
  definition: RuleDefinition<InstallationContext, Own>,
): Rule<OperatorContext> {
  return defineSourceRule<Own>({
    ...definition,
    check(context) {
      const own = installationContextOf(context);
      return own && definition.check(own);
    },
  });
}

export function installationContextOf(context: OperatorContext): InstallationContext | null {
  const { resources, access } = context.inventory;
  const installation = installationOf(context.inventory);
  const isTargetChosen = context.asked.target !== undefined;
  return installation && { ...context, installation, resources, access, isTargetChosen };
}

interface Evidence extends Partial<AsoInstallation> {
  deployments: OperatorDeployment[];
  identities: CrdIdentity[];
  resources: Resource[];
}

function capzEvidenceOf([operator]: OperatorDeployment[], crds: CrdIdentity[]): string | null {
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
}: Evidence): AsoInstallation {
  // Of several tenants, the one that serves the webhook owns the CRDs.
  const webhookNamespaces = new Set(identities.map((crd) => crd.webhookService?.namespace));
  const ownsCrds = ({ namespace }: OperatorDeployment): number => Number(webhookNamespaces.has(namespace));
  const operators = deployments
    .filter((deployment) => !isAsoV1Deployment(deployment))
    .sort((left, right) => ownsCrds(right) - ownsCrds(left));
  return {
    ...NOTHING_KNOWN,
    versionEvidence: versionEvidenceOf(operators, identities, resources),
    crds: null,
    operators,
    capzEvidence: capzEvidenceOf(operators, identities),
    ...rest,
  };
}

/** Why the operator will not upgrade its own CRDs; null if it will, or if CAPZ does. */
export function whyCrdsAreManual(
  { operators: [operator], capzEvidence }: AsoInstallation,
  installed: string | null,
): string | null {
  if (!operator || capzEvidence || literalSetting(operator.settings.AZURE_OPERATOR_MODE) === 'watchers')
    return null;
  if (operator.crdManagement === 'none') return 'The operator runs with --crd-management=none.';
  const hasFlag = installed !== null && !isAfter(SINCE.crdPattern, installed);
  // A GitOps tool may have rendered the chart without Helm's own marks.
  const isFromChart = operator.managedBy.length > 0;
  return hasFlag && isFromChart && operator.crdPattern === null
    ? 'The Deployment has no --crd-pattern, as with the chart value installCRDs=false, which also takes away the right to write CRDs.'
    : null;
}
