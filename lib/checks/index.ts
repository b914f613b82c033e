import { alreadyInvalid } from './already-invalid';
import { fieldRemoved } from './field-removed';
import { fieldRequired } from './field-required';
import { fieldRetyped } from './field-retyped';
import { kindRemoved } from './kind-removed';
import { needsUpgrade } from './needs-upgrade';
import { ownerByArmId } from './owner-by-arm-id';
import { ownerCycle } from './owner-cycle';
import { releaseSkew } from './release-skew';
import type { InstallationRule, Rule } from './support/rule';
import { valueRejected } from './value-rejected';
import { versionMismatch } from './version-mismatch';
import { versionRemoved } from './version-removed';

export const RESOURCE_RULES: Rule[] = [
  kindRemoved,
  versionRemoved,
  fieldRemoved,
  fieldRetyped,
  fieldRequired,
  valueRejected,
  alreadyInvalid,
  needsUpgrade,
  versionMismatch,
  ownerByArmId,
  ownerCycle,
];

export const INSTALLATION_RULES: InstallationRule[] = [releaseSkew];
