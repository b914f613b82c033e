import { valueAtRelease } from '../../../catalogue/kind';
import { specHistoryOf } from '../../../catalogue/spec-history';
import { covers, isAfter, mayBeAhead } from '../../../model/release';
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

export type MoveAdvice = Pick<Facts, 'window' | 'replacement' | 'isFixable'> & {
  fix: string;
  shortFix?: string;
};

function isInTime({ from: removedIn }: Removal, { version }: Replacement, installed: string | null): boolean {
  return mayBeAhead(removedIn, { installed }) && isAfter(removedIn, version.served.from);
}

/** Whether the apiVersion alone can change today, and that is all it takes. */
function isPlainMove(
  { resource, installed, target }: ResourceContext,
  { version, isRename, lostFields, neededChanges, window }: Replacement,
): boolean {
  return (
    lostFields.length + neededChanges.length === 0 &&
    [target, installed ?? target].every((release) => covers(version.served, release)) &&
    !(installed && window.from && isAfter(window.from, installed)) &&
    (isRename || (!version.name.includes('preview') && resource.document.spec !== undefined)) &&
    resource.validationErrors.every(({ problem }) => problem === 'version')
  );
}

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
  const isPastRepair = helmClientOf(resource) !== null && !isInTime(error, replacement, installed);
  return {
    fix: describeMove(context, error, replacement, installed),
    shortFix: `${shortReplacement(replacement)}${isPastRepair ? ' Its Helm release needs helm mapkubeapis first.' : ''}`,
    isFixable: isPlainMove(context, replacement) || undefined,
    window: replacement.window,
    replacement: toVersionChange(error.version, replacement),
  };
}

/** How to take a resource off a version that a release removes, with all that Helm adds to that. */
export function describeMove(
  subject: Pick<ResourceContext, 'resource' | 'operator'>,
  removal: Removal,
  replacement: Replacement,
  installed: string | null,
): string {
  const { resource } = subject;
  const advice = describeReplacement(resource.group, replacement);
  if (helmClientOf(resource) === null) return withHelmCaution(subject, advice);
  const move = {
    from: removal.version,
    to: replacement.version.name,
    removedIn: removal.from,
    isInTime: isInTime(removal, replacement, installed),
  };
  return withHelmCaution(subject, `${advice} ${moveTheRelease(resource, move)}`);
}

export function shortReplacement({ version, lostFields, neededChanges, window }: Replacement): string {
  return [
    `Change apiVersion to ${version.name}; delete nothing.`,
    whenSentence(window),
    window.from && !window.before && 'No release serves both versions.',
    lostFields.length > 0 && `First find what replaces ${lostFields.join(', ')}.`,
    neededChanges.length > 0 && `In the same change: ${neededChanges.join('; ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeReplacement(group: string, replacement: Replacement): string {
  const { version, isRename, lostFields, neededChanges, window } = replacement;
  const { until } = version.served;
  return [
    `Change apiVersion to ${group}/${version.name} where the manifest is kept, and apply it in place; do not delete the object.`,
    whenSentence(window),
    window.from && !window.before && 'No release serves both versions: give --from to see the steps.',
    isRename && 'Only the prefix differs.',
    until !== null && `${until} removes that version too.`,
    lostFields.length > 0 && `That version lacks ${lostFields.join(', ')}: find what replaces that first.`,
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
  return operator.advice.changingValue.get(path) ?? `Give ${path} a valid value, and apply it in place.`;
}

export function deletionValues({ operator, ownership: { descendants } }: ResourceContext): {
  deletionWarning: string;
  deletionCaution: string;
  descendants: number;
} {
  const { deletionWarning, deletionCaution } = operator.advice;
  return { deletionWarning: deletionWarning(describeDescendants(descendants)), deletionCaution, descendants };
}
