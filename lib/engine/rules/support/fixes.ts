import { valueAtRelease } from '../../../catalogue/kind';
import { specHistoryOf } from '../../../catalogue/spec-history';
import { isAfter, mayBeAhead } from '../../../model/release';
import type { ValidationError } from '../../../model/resource';
import { schemaAt } from '../../../model/schema';
import { toPattern } from '../../../model/util/field-path';
import { listSome } from '../../../model/util/words';
import { whenSentence } from '../../../model/window';
import type { Facts } from '../../define-rule';
import { describeDescendants } from '../../finding-words';
import type { ResourceContext } from '../../operator';
import { findReplacement, toVersionChange, type Replacement } from '../../replacement';
import { helmClientOf, moveTheRelease, withHelmCaution } from './helm';
import type { InvalidField } from './invalid-fields';

const NAMES_SHOWN = 5;

type Removal = Pick<ValidationError, 'version' | 'from'>;

export type MoveAdvice = Pick<Facts, 'window' | 'replacement'> & { fix: string };

export function moveToAnotherVersion(context: ResourceContext & { error: Removal }): MoveAdvice {
  const { error, resource, catalogue, installed, target } = context;
  const kind = catalogue.kind(resource);
  const move = {
    from: error.version,
    spec: resource.document.spec,
    removedIn: error.from,
    installed,
    target,
  };
  const replacement = kind && findReplacement({ kind, ...move });
  if (!replacement) return { fix: 'No other API version of this kind is served then.' };
  return {
    fix: describeMove(context, error, replacement, installed),
    window: replacement.window,
    replacement: toVersionChange(error.version, replacement),
  };
}

/** How to take a resource off a version that a release removes, with all that Helm adds to that. */
export function describeMove(
  subject: Pick<ResourceContext, 'resource' | 'operator'>,
  { version: from, from: removedIn }: Removal,
  replacement: Replacement,
  installed: string | null,
): string {
  const { resource } = subject;
  const advice = describeReplacement(resource.group, replacement);
  if (helmClientOf(resource) === null) return withHelmCaution(subject, advice);
  const { name: to, served } = replacement.version;
  const isInTime = mayBeAhead(removedIn, { installed }) && isAfter(removedIn, served.from);
  return withHelmCaution(subject, `${advice} ${moveTheRelease(resource, { from, to, removedIn, isInTime })}`);
}

export function describeReplacement(group: string, replacement: Replacement): string {
  const { version, isRename, lostFields, neededChanges, window } = replacement;
  const { until } = version.served;
  return [
    `Change apiVersion to ${group}/${version.name} where the manifest is kept, and apply it in place; do not delete the object.`,
    whenSentence(window),
    window.from && !window.before && 'No release serves both versions: give --from for the way through.',
    isRename && 'Only the prefix differs.',
    until !== null && `It goes in ${until} in its turn.`,
    lostFields.length > 0 && `It has no place for ${lostFields.join(', ')}: find what replaces that first.`,
    neededChanges.length > 0 && `In the same change: ${neededChanges.join('; ')}.`,
    !isRename && 'Add any new field in a second commit: an apply that also changes the version can lose it.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The fields that appear beside a removed one in the same release, since a rename looks like that. */
export function fieldsAddedBeside({ error, resource, catalogue }: InvalidField): string | null {
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(error.version);
  if (!kind || !version) return null;
  const history = specHistoryOf(kind, version);
  const parent = toPattern(error.path).slice(1, -1);
  const earlier = history.findLast(([release]) => isAfter(error.from, release))?.[1];
  const [before = [], after = []] = [earlier, valueAtRelease(history, error.from)].map((spec) =>
    Object.keys((spec && schemaAt(spec, parent))?.fields ?? {}),
  );
  const added = after.filter((name) => !before.includes(name) && name !== 'operatorSpec');
  return added.length > 0 ? listSome(added, NAMES_SHOWN) : null;
}

export function changeValue({ facts: { path }, operator }: InvalidField): string {
  return operator.advice.changingValue.get(path) ?? `Give ${path} a value that fits, and apply it in place.`;
}

export function deletionValues({ operator, ownership: { descendants } }: ResourceContext): {
  deletionWarning: string;
  descendants: number;
} {
  return { deletionWarning: operator.advice.deletionWarning(describeDescendants(descendants)), descendants };
}
