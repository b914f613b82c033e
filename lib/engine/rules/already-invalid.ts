import { nearestField, nearestKind, nearestVersion } from '../../catalogue/spelling';
import { versionsServedBy } from '../../catalogue/versions';
import { isStored } from '../../model/predicates';
import { didYouMean } from '../../model/util/nearest';
import { changeValue, deletionWarning, moveToAnotherVersion } from './support/fixes';
import { withHelmCaution } from './support/helm';
import { defineValidationRule, type InvalidField } from './support/validation-rule';

function nearestTo({ error, resource, catalogue, target }: InvalidField): string | undefined {
  const { problem, acceptedBefore, version } = error;
  const kind = catalogue.kind(resource);
  if (!kind) return nearestKind(resource, catalogue);
  if (acceptedBefore) return undefined;
  if (problem === 'unknown-field') return nearestField(error, kind, target);
  return problem === 'version' && !kind.versions.has(version) ? nearestVersion(version, kind) : undefined;
}

function remedyFor(invalid: InvalidField): string {
  const { error, resource, catalogue, target, path } = invalid;
  if (path === 'metadata.name')
    return `Correct ${path}. ASO also takes the object's name for the Azure resource, unless spec.azureName is set.`;
  if (error.problem === 'limit' && error.path[0] !== 'metadata') return changeValue(invalid);
  if (error.problem === 'kind' && error.acceptedBefore)
    return `Manage the Azure resource by other means. ${deletionWarning(invalid)}`;
  if (error.problem === 'type' && isStored(resource)) {
    return `The operator cannot read the stored form of ${path}, so applying the new form may fail too. Do not simply delete and re-create it. ${deletionWarning(invalid)}`;
  }
  if (error.problem !== 'version')
    return `Correct ${path} where the manifest is kept, and apply it in place.`;
  if (error.acceptedBefore) return moveToAnotherVersion(invalid);

  const kind = catalogue.kind(resource);
  const served = kind ? versionsServedBy(kind, target).map(({ name }) => name) : [];
  return served.length > 0
    ? withHelmCaution(resource, `${target} serves ${served.join(', ')}.`)
    : `${target} does not have this kind.`;
}

export const alreadyInvalid = defineValidationRule({
  id: 'already-invalid',
  description:
    'The target rejects the resource, and not because of the upgrade: the installed release does too.',
  appliesTo: ({ problem }, upgradeImpact) => problem !== 'null' && upgradeImpact === 'already-invalid',
  explain: (invalid) => {
    const { error, installed, target, catalogue, path } = invalid;
    const release = installed ?? target;
    // A release that is known by notes alone may have added the field, or loosened it.
    const mayBeNewer =
      !error.acceptedBefore && error.path[0] !== 'metadata' && !catalogue.hasSchemas(release);
    return {
      release: null,
      message: mayBeNewer
        ? `${path} ${error.constraint} in the newest known schemas; those of ${release} are not known.`
        : `Invalid under ${release} already: ${path} ${error.constraint}.${didYouMean(nearestTo(invalid))}`,
      remedy: remedyFor(invalid),
      ...(mayBeNewer && { severity: 'warning' }),
    };
  },
});
