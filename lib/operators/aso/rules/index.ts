import { alreadyInvalid } from '../../../engine/rules/already-invalid';
import { asoV1Leftovers } from './aso-v1-leftovers';
import { azureRetirement } from './azure-retirement';
import { capzManaged } from './capz-managed';
import { crdPattern } from './crd-pattern';
import { crdsManagedByHand } from './crds-managed-by-hand';
import { credentialFrom } from './credential-from';
import { downgrade } from './downgrade';
import { explicitNull } from '../../../engine/rules/explicit-null';
import { fieldRemoved } from '../../../engine/rules/field-removed';
import { fieldRequired } from '../../../engine/rules/field-required';
import { fieldRetyped } from '../../../engine/rules/field-retyped';
import { helmReleaseOutdated } from './helm-release-outdated';
import { keywordUnchecked } from '../../../engine/rules/keyword-unchecked';
import { kindRemoved } from '../../../engine/rules/kind-removed';
import { managedFieldsOutdated } from './managed-fields-outdated';
import { needsUpgrade } from '../../../engine/rules/needs-upgrade';
import { operatorChange } from './operator-change';
import { ownerByArmId } from './owner-by-arm-id';
import { ownerCycle } from '../../../engine/rules/owner-cycle';
import { ownerNameTooLong } from './owner-name-too-long';
import { ownerReferenceOutdated } from './owner-reference-outdated';
import { recreateStrategy } from './recreate-strategy';
import { releaseSkew } from './release-skew';
import { repeatedKey } from '../../../engine/rules/repeated-key';
import { statusFieldRemoved } from '../../../engine/rules/status-field-removed';
import { stopRequired } from './stop-required';
import { storedVersionRemoved } from './stored-version-removed';
import type { InstallationRule, Rule } from '../../../engine/operator';
import { syncPeriod } from './sync-period';
import { tlsMinimum } from './tls-minimum';
import { valueRejected } from '../../../engine/rules/value-rejected';
import { valueUnverified } from '../../../engine/rules/value-unverified';
import { versionDeprecated } from './version-deprecated';
import { versionMismatch } from './version-mismatch';
import { versionReferenced } from '../../../engine/rules/version-referenced';
import { versionRemoved } from '../../../engine/rules/version-removed';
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
