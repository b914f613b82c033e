import type { Rule } from '../../../engine/operator';
import type { InstallationRule } from '../installation';
import { asoV1Leftovers } from './aso-v1-leftovers';
import { azureRetirement } from './azure-retirement';
import { capzManaged } from './capz-managed';
import { crdPattern } from './crd-pattern';
import { crdsManagedByHand } from './crds-managed-by-hand';
import { credentialFrom } from './credential-from';
import { downgrade } from './downgrade';
import { helmReleaseOutdated } from './helm-release-outdated';
import { managedFieldsOutdated } from './managed-fields-outdated';
import { operatorChange } from './operator-change';
import { ownerByArmId } from './owner-by-arm-id';
import { ownerNameTooLong } from './owner-name-too-long';
import { ownerReferenceOutdated } from './owner-reference-outdated';
import { recreateStrategy } from './recreate-strategy';
import { releaseSkew } from './release-skew';
import { stopRequired } from './stop-required';
import { storedVersionRemoved } from './stored-version-removed';
import { syncPeriod } from './sync-period';
import { tlsMinimum } from './tls-minimum';
import { versionDeprecated } from './version-deprecated';
import { versionMismatch } from './version-mismatch';
import { webhookSize } from './webhook-size';
import { webhookUnavailable } from './webhook-unavailable';

export const RESOURCE_RULES: Rule[] = [
  credentialFrom,
  versionMismatch,
  helmReleaseOutdated,
  ownerReferenceOutdated,
  managedFieldsOutdated,
  azureRetirement,
  ownerByArmId,
  ownerNameTooLong,
  versionDeprecated,
];

export const INSTALLATION_RULES: InstallationRule[] = [
  storedVersionRemoved,
  stopRequired,
  recreateStrategy,
  downgrade,
  crdPattern,
  crdsManagedByHand,
  webhookSize,
  webhookUnavailable,
  releaseSkew,
  syncPeriod,
  tlsMinimum,
  capzManaged,
  asoV1Leftovers,
  operatorChange,
];
