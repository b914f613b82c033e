import type { Catalogue } from '../../../catalogue/catalogue';
import type { GroupKind } from '../../../catalogue/format';
import type { Labels, OperatorDeployment } from '../../../model/installation';
import type { Gap } from '../../../model/inventory';
import { ASO_V1_GROUP, LABELS, WEBHOOK_SERVICE } from '../keys';
import { isDatedVersion } from '../../../catalogue/versions';

export interface CrdIdentity {
  group: string;
  labels: Labels;
  webhookService: { name: string; namespace: string } | null;
}

export function notInstalledGap(hasAsoV1: boolean): Gap {
  const hint = hasAsoV1
    ? 'It has ASO v1, which shares no API with v2 and cannot be upgraded to it.'
    : 'Is this the right context?';
  return {
    reason: 'not-installed',
    subject: 'Azure Service Operator',
    message: `Azure Service Operator v2 is not installed here: the cluster has none of its CRDs. ${hint}`,
  };
}

/** The group's suffix proves nothing: other projects use `azure.com` too. */
function isAsoCrd({ group, labels, webhookService }: CrdIdentity): boolean {
  // ASO v1 gives its Deployment and its webhook Service the same names.
  if (group === ASO_V1_GROUP) return false;
  return (
    labels[LABELS.name] === 'azure-service-operator' ||
    LABELS.earlyVersion in labels ||
    webhookService?.name === WEBHOOK_SERVICE
  );
}

/** For when there is no CRD to ask. A group that the catalogue lacks gives itself away by ASO's dated version names. */
export function isAsoApi(catalogue: Catalogue, group: string, version: string): boolean {
  return catalogue.hasGroup(group.toLowerCase()) || (group.includes('.azure.') && isDatedVersion(version));
}

export function isAsoV1Deployment({ image }: OperatorDeployment): boolean {
  return /azureserviceoperator:v?[01]\.\d+\.\d+$/.test(image ?? '');
}

/** A CRD that lost its labels, with no webhook named either, still holds objects that the catalogue can judge. */
export function belongsToAso(crd: CrdIdentity & GroupKind, catalogue: Catalogue): boolean {
  return isAsoCrd(crd) || catalogue.kind(crd) !== undefined;
}
