import { partition } from 'es-toolkit/array';
import { valueAtRelease, type ApiVersion, type Kind } from '../catalogue/kind';
import { comparePreference, dateOf, rewrittenVersion, versionsServedBy } from '../catalogue/versions';
import type { VersionChange } from '../model/finding';
import { MASK } from '../model/masking/mask-text';
import { compareReleases, covers, isAfter, laterOf } from '../model/release';
import type { ValidationError } from '../model/resource';
import type { Violation } from '../model/schema';
import { uniqueBy } from '../model/util/collections';
import { formatPath, valuesAt } from '../model/util/field-path';
import type { ChangeWindow } from '../model/window';
import { violationKey } from './validate/field-errors';
import { validate } from './validate/validate';

export interface Replacement {
  version: ApiVersion;
  /** The same API under a new prefix. */
  isRename: boolean;
  /** Fields of the object that the replacement has no place for. */
  lostFields: string[];
  /** What else must change in the same apply, as in `spec.sku.tier must be one of …`. */
  neededChanges: string[];
  window: ChangeWindow;
}

const AFTER_ANY_RELEASE = 'v999.0.0';

/** A masked value says nothing of whether the real one fits a limit. */
export function restsOnMask(
  { problem, path, constraint }: Pick<ValidationError, 'problem' | 'path' | 'constraint'>,
  spec: unknown,
): boolean {
  const [value] = valuesAt({ spec }, path);
  // Masked entries of a list look like repeats.
  const text = Array.isArray(value) && constraint.startsWith('must not') ? JSON.stringify(value) : value;
  return problem === 'limit' && typeof text === 'string' && text.includes(MASK);
}

function violationsUnder(spec: unknown, version: ApiVersion | undefined, release: string): Violation[] {
  const schema = (version && valueAtRelease(version.specHistory(), release)) ?? {};
  return validate(spec ?? {}, schema, ['spec']).filter((violation) => !restsOnMask(violation, spec));
}

/**
 * A version gains fields over time, and the move is made before the removal. So what counts is what it still refuses
 * by then, and the window opens with the first release that refuses no more than that.
 */
function fitBefore(
  removedIn: string,
  version: ApiVersion,
  addedOn: (release: string) => Violation[],
): { opens: string; added: Violation[] } {
  const changes = version.specHistory().flatMap(([release]) => (isAfter(removedIn, release) ? release : []));
  let opens = changes.pop() ?? version.served.from;
  const added = uniqueBy([...addedOn(opens), ...addedOn(removedIn)], violationKey);
  const keys = new Set(added.map(violationKey));
  for (const release of changes.reverse()) {
    if (addedOn(release).some((violation) => !keys.has(violationKey(violation)))) break;
    opens = release;
  }
  return { opens, added };
}

interface Move {
  kind: Kind;
  from: string;
  spec: unknown;
  removedIn: string;
  /** The release on which the user stands, if known. */
  installed: string | null;
  target: string;
}

/**
 * The version to move to. Until the old one goes, the choice does not depend on the installed release,
 * so that the advice is the same at every step of an upgrade.
 */
export function findReplacement(move: Move): Replacement | undefined {
  const { kind, from, spec, removedIn, installed, target } = move;
  const alreadyGone = installed !== null && !isAfter(removedIn, installed);
  // With no release to start from, all that is known is what the target serves.
  const startsAtTarget = installed === null && covers(kind.served, target);
  const movedOn = laterOf(removedIn, startsAtTarget ? target : (installed ?? removedIn));
  const renamed = rewrittenVersion(kind, from);
  const isInTime = ({ served }: ApiVersion): boolean => !alreadyGone && isAfter(removedIn, served.from);
  const isSameApi = ({ name }: ApiVersion): boolean => dateOf(name) !== '' && dateOf(name) === dateOf(from);

  // Whatever the old version refuses too has a finding of its own, and is no cost of the move.
  const known = new Set(violationsUnder(spec, kind.versions.get(from), movedOn).map(violationKey));
  const candidates = versionsServedBy(kind, movedOn).map((version): Replacement => {
    const addedOn = (release: string): Violation[] =>
      violationsUnder(spec, version, release).filter((each) => !known.has(violationKey(each)));
    const { opens, added } = isInTime(version)
      ? fitBefore(removedIn, version, addedOn)
      : { opens: version.served.from, added: addedOn(movedOn) };
    const [lost, needed] = partition(added, ({ problem }) => problem === 'unknown-field');
    return {
      version,
      isRename: version === renamed,
      lostFields: lost.map(({ path }) => formatPath(path)),
      neededChanges: needed.map(({ path, constraint }) => `${formatPath(path)} ${constraint}`),
      window: {
        from: alreadyGone ? null : opens,
        before: alreadyGone || isAfter(version.served.from, removedIn) ? null : removedIn,
      },
    };
  });
  const preferences: ((candidate: Replacement) => boolean)[] = [
    ({ version }) => isInTime(version),
    ({ version }) => isSameApi(version) || !version.name.includes('preview'),
    ({ version }) => covers(version.served, laterOf(target, movedOn)),
    ({ isRename }) => isRename,
    ({ version }) => isSameApi(version),
    (candidate) => candidate.lostFields.length === 0,
    (candidate) => candidate.neededChanges.length === 0,
  ];
  const start = ({ window, version }: Replacement): string => window.from ?? version.served.from;
  const end = ({ version }: Replacement): string => version.served.until ?? AFTER_ANY_RELEASE;
  return candidates.sort(
    (left, right) =>
      preferences.map((prefers) => Number(prefers(right)) - Number(prefers(left))).find(Boolean) ??
      // One that lasts spares a later move, and one that comes early has the widest window.
      (compareReleases(end(right), end(left)) ||
        compareReleases(start(left), start(right)) ||
        comparePreference(left.version.name, right.version.name)),
  )[0];
}

export function toVersionChange(
  from: string,
  { version, lostFields, neededChanges }: Replacement,
): VersionChange {
  return { from, version: version.name, lostFields, neededChanges };
}
