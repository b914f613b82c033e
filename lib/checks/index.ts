import { alreadyInvalid } from './already-invalid';
import { asoV1Leftovers } from './aso-v1-leftovers';
import { azureRetirement } from './azure-retirement';
import { capzManaged } from './capz-managed';
import { crdPattern } from './crd-pattern';
import { crdsManagedByHand } from './crds-managed-by-hand';
import { credentialFrom } from './credential-from';
import { downgrade } from './downgrade';
import { explicitNull } from './explicit-null';
import { fieldRemoved } from './field-removed';
import { fieldRequired } from './field-required';
import { fieldRetyped } from './field-retyped';
import { helmReleaseOutdated } from './helm-release-outdated';
import { keywordUnchecked } from './keyword-unchecked';
import { kindRemoved } from './kind-removed';
import { managedFieldsOutdated } from './managed-fields-outdated';
import { needsUpgrade } from './needs-upgrade';
import { operatorChange } from './operator-change';
import { ownerByArmId } from './owner-by-arm-id';
import { ownerCycle } from './owner-cycle';
import { ownerNameTooLong } from './owner-name-too-long';
import { ownerReferenceOutdated } from './owner-reference-outdated';
import { recreateStrategy } from './recreate-strategy';
import { releaseSkew } from './release-skew';
import { repeatedKey } from './repeated-key';
import { statusFieldRemoved } from './status-field-removed';
import { stopRequired } from './stop-required';
import { storedVersionRemoved } from './stored-version-removed';
import type { InstallationRule, Rule } from './support/rule';
import { syncPeriod } from './sync-period';
import { tlsMinimum } from './tls-minimum';
import { valueRejected } from './value-rejected';
import { valueUnverified } from './value-unverified';
import { versionDeprecated } from './version-deprecated';
import { versionMismatch } from './version-mismatch';
import { versionReferenced } from './version-referenced';
import { versionRemoved } from './version-removed';
import { webhookSize } from './webhook-size';
import { webhookUnavailable } from './webhook-unavailable';

export const RESOURCE_RULES: Rule[] = [
  kindRemoved,
  versionRemoved,
  fieldRemoved,
  fieldRetyped,
  fieldRequired,
  valueRejected,
  valueUnverified,
  alreadyInvalid,
  explicitNull,
  keywordUnchecked,
  needsUpgrade,
  credentialFrom,
  versionMismatch,
  helmReleaseOutdated,
  ownerReferenceOutdated,
  managedFieldsOutdated,
  azureRetirement,
  ownerByArmId,
  ownerCycle,
  ownerNameTooLong,
  repeatedKey,
  statusFieldRemoved,
  versionDeprecated,
];

export const FILE_RULES = [versionReferenced];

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
