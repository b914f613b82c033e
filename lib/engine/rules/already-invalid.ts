import { nearestField, nearestKind, nearestVersion } from '../../catalogue/spelling';
import { versionsServedBy } from '../../catalogue/versions';
import { isStored } from '../../model/predicates';
import { didYouMean } from '../../model/util/nearest';
import { defineRule } from '../define-rule';
import { changeValue, deletionValues, moveToAnotherVersion, type MoveAdvice } from './support/fixes';
import { withHelmCaution } from './support/helm';
import { invalidFields, type InvalidField } from './support/invalid-fields';

function nearestTo({ error, resource, catalogue, target }: InvalidField): string | undefined {
  const { problem, acceptedBefore, version } = error;
  const kind = catalogue.kind(resource);
  if (!kind) return nearestKind(resource, catalogue);
  if (acceptedBefore) return undefined;
  if (problem === 'unknown-field') return nearestField(error, kind, target);
  return problem === 'version' && !kind.versions.has(version) ? nearestVersion(version, kind) : undefined;
}

function fixFor(invalid: InvalidField): MoveAdvice & { deletionWarning?: string; deletionCaution?: string } {
  const { error, resource, catalogue, target, facts, operator } = invalid;
  const { path } = facts;
  const { renaming, managed } = operator.advice;
  if (path === 'metadata.name') return { fix: `Correct ${path}. ${renaming}`.trim() };
  if (error.problem === 'limit' && error.path[0] !== 'metadata') return { fix: changeValue(invalid) };
  if (error.problem === 'kind' && error.acceptedBefore)
    return { fix: `Manage ${managed} by other means.`, ...deletionValues(invalid) };
  if (error.problem === 'type' && isStored(resource)) {
    const fix = `The operator cannot read the stored form of ${path}, so applying the new form may fail too. Do not simply delete and re-create it.`;
    return { fix, ...deletionValues(invalid) };
  }
  if (error.problem !== 'version')
    return { fix: `Correct ${path} where the manifest is kept, and apply it in place.` };
  if (error.acceptedBefore) return moveToAnotherVersion(invalid);

  const kind = catalogue.kind(resource);
  const served = kind ? versionsServedBy(kind, target).map(({ name }) => name) : [];
  if (served.length === 0) return { fix: `${target} does not have this kind.` };
  return { fix: withHelmCaution(invalid, `${target} serves ${served.join(', ')}.`) };
}

export const alreadyInvalid = defineRule({
  id: 'already-invalid',
  description:
    'The target rejects the resource, and not because of the upgrade: the installed release does too.',
  severity: 'blocker',
  isCacheable: true,
  order: 2,
  messages: {
    invalid: {
      shortFix: '{shortFix}',
      caution: '{deletionCaution}',
      problem: 'Invalid under {running} already: {path} {constraint}.{suggestion}',
      fix: '{fix} {deletionWarning}',
    },
    mayBeNewer: {
      shortFix: '{shortFix}',
      caution: '{deletionCaution}',
      severity: 'warning',
      problem: '{path} {constraint} in the newest known schemas; aso-ready does not have those of {running}.',
      fix: '{fix} {deletionWarning}',
    },
  },
  // The field has its new name already, so no release need be waited for.
  earliestFix: ({ note }) => (note?.renamedTo ? null : undefined),
  check: (context) =>
    invalidFields(context, ({ problem }, impact) => problem !== 'null' && impact === 'already-invalid').map(
      (invalid) => {
        const { error, facts, installed, target, catalogue } = invalid;
        const running = installed ?? target;
        // A release that is known by notes alone may have added the field, or loosened it.
        const mayBeNewer =
          !error.acceptedBefore && error.path[0] !== 'metadata' && !catalogue.hasSchemas(running);
        const { window, replacement, isFixable, ...fix } = fixFor(invalid);
        return {
          ...facts,
          window,
          replacement,
          isFixable,
          messageId: mayBeNewer ? 'mayBeNewer' : 'invalid',
          release: null,
          values: {
            running,
            constraint: error.constraint,
            suggestion: didYouMean(nearestTo(invalid)),
            deletionWarning: '',
            deletionCaution: '',
            shortFix: fix.fix,
            ...fix,
          },
        };
      },
    ),
});
