import type { Catalogue } from '../../../catalogue/catalogue';
import type { GroupKind } from '../../../model/group-kind';
import type { Gap } from '../../../model/inventory';
import { ASO_V1_GROUP } from '../../../model/keys';
import type { CrdIdentity } from '../../../sources/cluster/kinds';
import { LABELS, WEBHOOK_SERVICE } from '../keys';
import type { OperatorDeployment } from './types';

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

export function isAsoV1Deployment({ image }: OperatorDeployment): boolean {
  return /azureserviceoperator:v?[01]\.\d+\.\d+$/.test(image ?? '');
}

/** A CRD that lost its labels, with no webhook named either, still holds objects that the catalogue can check. */
export function belongsToAso(crd: CrdIdentity & GroupKind, catalogue: Catalogue): boolean {
  return isAsoCrd(crd) || catalogue.kind(crd) !== undefined;
}
