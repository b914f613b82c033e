import { nearestField, nearestKind, nearestVersion } from '../../catalogue/spelling';
import { versionsServedBy } from '../../catalogue/versions';
import { didYouMean } from '../../model/util/nearest';
import { isStored } from './support/evidence';
import { withHelmCaution } from './support/helm';
import { defineRejectionRule, type Rejected } from './support/validation-rule';
import { changeValue, deletionWarning, moveToAnotherVersion } from './support/fixes';

function nearestTo({ rejection, resource, catalogue, target }: Rejected): string | undefined {
  const { problem, acceptedBefore, version } = rejection;
  const kind = catalogue.kind(resource);
  if (!kind) return nearestKind(resource, catalogue);
  if (acceptedBefore) return undefined;
  if (problem === 'unknown-field') return nearestField(rejection, kind, target);
  return problem === 'version' && !kind.versions.has(version) ? nearestVersion(version, kind) : undefined;
}

function remedyFor(rejected: Rejected): string {
  const { rejection, resource, catalogue, target, path } = rejected;
  if (path === 'metadata.name')
    return `Correct ${path}. ASO also takes the object's name for the Azure resource, unless spec.azureName is set.`;
  if (rejection.problem === 'limit' && rejection.path[0] !== 'metadata') return changeValue(rejected);
  if (rejection.problem === 'kind' && rejection.acceptedBefore)
    return `Manage the Azure resource by other means. ${deletionWarning(rejected)}`;
  if (rejection.problem === 'type' && isStored(resource)) {
    return `The operator cannot read the stored form of ${path}, so applying the new form may fail too. Do not simply delete and re-create it. ${deletionWarning(rejected)}`;
  }
  if (rejection.problem !== 'version')
    return `Correct ${path} where the manifest is kept, and apply it in place.`;
  if (rejection.acceptedBefore) return moveToAnotherVersion(rejected);

  const kind = catalogue.kind(resource);
  const served = kind ? versionsServedBy(kind, target).map(({ name }) => name) : [];
  return served.length > 0
    ? withHelmCaution(resource, `${target} serves ${served.join(', ')}.`)
    : `${target} does not have this kind.`;
}

export const alreadyInvalid = defineRejectionRule({
  id: 'already-invalid',
  description:
    'The target rejects the resource, and not because of the upgrade: the installed release does too.',
  appliesTo: ({ problem }, standing) => problem !== 'null' && standing === 'already-invalid',
  explain: (rejected) => {
    const { rejection, installed, target, catalogue, path } = rejected;
    const judge = installed ?? target;
    // A release that is known by notes alone may have added the field, or loosened it.
    const mayBeNewer =
      !rejection.acceptedBefore && rejection.path[0] !== 'metadata' && !catalogue.hasSchemas(judge);
    return {
      release: null,
      message: mayBeNewer
        ? `${path} ${rejection.demand} in the newest known schemas; those of ${judge} are not known.`
        : `Invalid under ${judge} already: ${path} ${rejection.demand}.${didYouMean(nearestTo(rejected))}`,
      remedy: remedyFor(rejected),
      ...(mayBeNewer && { severity: 'warning' }),
    };
  },
});
