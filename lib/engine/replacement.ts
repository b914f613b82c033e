import { partition } from 'es-toolkit/array';
import { valueAtRelease, type ApiVersion, type Kind } from '../catalogue/kind';
import { comparePreference, rewrittenVersion, versionsServedBy } from '../catalogue/versions';
import { MASK } from '../model/masking/mask-text';
import { compareReleases, covers, isAfter, laterOf } from '../model/release';
import type { ValidationError } from '../model/resource';
import type { Violation } from '../model/schema';
import { formatPath, valuesAt } from '../model/util/field-path';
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

interface Move {
  kind: Kind;
  from: string;
  spec: unknown;
  removedIn: string;
  /** The release on which the user stands, if known. */
  installed: string | null;
  target: string;
  /** The last release on the way before `removedIn`, where that is not simply the one before. */
  lastRelease?: string;
}

/** The versions to move to, the best first: one that is there before the old one goes, and that lasts. */
export function rankReplacements(move: Move): Replacement[] {
  const { kind, from, spec, removedIn, installed, target, lastRelease } = move;
  const alreadyGone = installed !== null && !isAfter(removedIn, installed);
  const movedOn = alreadyGone ? installed : removedIn;
  const renamed = rewrittenVersion(kind, from);

  // Whatever the old version refuses too has a finding of its own, and is no cost of the move.
  const known = new Set(violationsUnder(spec, kind.versions.get(from), movedOn).map(violationKey));
  const candidates = versionsServedBy(kind, movedOn).map((version): Replacement => {
    const added = violationsUnder(spec, version, movedOn).filter((each) => !known.has(violationKey(each)));
    const [lost, needed] = partition(added, ({ problem }) => problem === 'unknown-field');
    return {
      version,
      isRename: version === renamed,
      lostFields: lost.map(({ path }) => formatPath(path)),
      neededChanges: needed.map(({ path, constraint }) => `${formatPath(path)} ${constraint}`),
    };
  });
  const preferences: ((candidate: Replacement) => boolean)[] = [
    ({ version }) =>
      alreadyGone ||
      (lastRelease ? covers(version.served, lastRelease) : isAfter(removedIn, version.served.from)),
    ({ version }) => covers(version.served, laterOf(target, movedOn)),
    ({ isRename }) => isRename,
    ({ version }) => !version.name.includes('preview'),
    (candidate) => candidate.lostFields.length === 0,
    (candidate) => candidate.neededChanges.length === 0,
    ({ version }) => installed === null || covers(version.served, installed),
  ];
  const end = ({ version }: Replacement): string => version.served.until ?? AFTER_ANY_RELEASE;
  return candidates.sort(
    (left, right) =>
      preferences.map((prefers) => Number(prefers(right)) - Number(prefers(left))).find(Boolean) ??
      (compareReleases(end(right), end(left)) || comparePreference(left.version.name, right.version.name)),
  );
}

export function findReplacement(move: Move): Replacement | undefined {
  return rankReplacements(move)[0];
}
