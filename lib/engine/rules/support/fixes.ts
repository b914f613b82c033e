import { valueAtRelease } from '../../../catalogue/kind';
import { isAfter } from '../../../model/release';
import { schemaAt } from '../../../model/schema';
import type { Rejection, Resource } from '../../../model/inventory';
import { ANNOTATIONS } from '../../../operators/aso/keys';
import { findReplacement, type Replacement } from '../../replacement';
import { specHistoryOf } from '../../../catalogue/spec-history';
import { toPattern } from '../../../model/util/field-path';
import { count, listSome } from '../../../model/util/words';
import { helmClientOf, moveTheRelease, withHelmCaution } from './helm';
import type { Rejected } from './validation-rule';
import type { Subject } from '../../operator';
import { mayBeAhead } from './timing';

const NAMES_SHOWN = 5;

type Removal = Pick<Rejection, 'version' | 'from'>;

/** Part of every remedy that might tempt its reader to delete an object. */
export function deletionWarning({ placement: { descendants } }: Pick<Rejected, 'placement'>): string {
  const seen = descendants > 0 ? ` (${count(descendants, 'resource')} under it here, and perhaps more)` : '';
  return (
    `Deleting the object also deletes every object that it owns${seen}, and the Secrets that they export. ` +
    `Azure resources go with them, data and all, unless this object and every one of those has ${ANNOTATIONS.reconcilePolicy}: skip. ` +
    'A child does not inherit that, and a GitOps tool can undo it.'
  );
}

export function moveToAnotherVersion({
  rejection,
  resource,
  catalogue,
  installed,
  target,
}: Subject & { rejection: Removal }): string {
  const kind = catalogue.kind(resource);
  const move = {
    from: rejection.version,
    spec: resource.document.spec,
    removedIn: rejection.from,
    installed,
    target,
  };
  const replacement = kind && findReplacement({ kind, ...move });
  return replacement
    ? describeMove(resource, rejection, replacement, installed)
    : 'No other API version of this kind is served then.';
}

/** How to take a resource off a version that a release removes, with all that Helm adds to that. */
export function describeMove(
  resource: Resource,
  { version: from, from: removedIn }: Removal,
  replacement: Replacement,
  installed: string | null,
): string {
  const advice = describeReplacement(resource.group, replacement, installed);
  if (helmClientOf(resource) === null) return advice;
  const { name: to, served } = replacement.version;
  const isInTime = mayBeAhead(removedIn, { installed }) && isAfter(removedIn, served.from);
  return withHelmCaution(
    resource,
    `${advice} ${moveTheRelease(resource, { from, to, removedIn, isInTime })}`,
  );
}

export function describeReplacement(
  group: string,
  replacement: Replacement,
  installed: string | null,
): string {
  const { version, isRename, lostFields, neededChanges } = replacement;
  const { from, until } = version.served;
  return [
    `Change apiVersion to ${group}/${version.name} where the manifest is kept, and apply it in place; do not delete the object.`,
    isRename && 'Only the prefix differs.',
    mayBeAhead(from, { installed }) && `That version is served from ${from} on.`,
    until !== null && `It goes in ${until} in its turn.`,
    lostFields.length > 0 && `It has no place for ${lostFields.join(', ')}: find what replaces that first.`,
    neededChanges.length > 0 && `In the same change: ${neededChanges.join('; ')}.`,
    !isRename && 'Add any new field in a second commit: an apply that also changes the version can lose it.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The fields that appear beside a removed one in the same release, since a rename looks like that. */
export function fieldsAddedBeside({ rejection, resource, catalogue }: Rejected): string | null {
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(rejection.version);
  if (!kind || !version) return null;
  const history = specHistoryOf(kind, version);
  const parent = toPattern(rejection.path).slice(1, -1);
  const earlier = history.findLast(([release]) => isAfter(rejection.from, release))?.[1];
  const [before = [], after = []] = [earlier, valueAtRelease(history, rejection.from)].map((spec) =>
    Object.keys((spec && schemaAt(spec, parent))?.fields ?? {}),
  );
  const added = after.filter((name) => !before.includes(name) && name !== 'operatorSpec');
  return added.length > 0 ? listSome(added, NAMES_SHOWN) : null;
}

export function changeValue({ path }: Rejected): string {
  return path === 'spec.azureName'
    ? 'If the Azure resource does not exist yet, set a spec.azureName that fits. If it exists, do not rename it: a new name is a new, empty resource, and removing the old object deletes the old one. Raise the limit with the ASO project instead.'
    : `Give ${path} a value that fits, and apply it in place.`;
}
