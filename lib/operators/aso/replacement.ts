import { valueAtRelease, type ApiVersion, type Kind } from '../../catalogue/catalogue';
import { compareReleases, covers, isAfter } from '../../catalogue/release';
import { validate } from '../../catalogue/validate';
import { formatPath } from '../../shared/field-path';
import { comparePreference, rewrittenVersion, versionsServedBy } from './versions';

export interface Replacement {
  version: ApiVersion;
  /** The same API under a new prefix. */
  isRename: boolean;
  /** Fields of the object that the replacement has no place for. */
  lostFields: string[];
}

const AFTER_ANY_RELEASE = 'v999.0.0';

function lostFields(spec: unknown, version: ApiVersion, release: string): string[] {
  const schema = valueAtRelease(version.specHistory(), release) ?? {};
  const unknown = validate(spec ?? {}, schema, ['spec']).filter(({ problem }) => problem === 'unknown-field');
  return unknown.map(({ path }) => formatPath(path));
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

/** The best version to move to: one that is there before the old one goes, and that lasts. */
export function findReplacement({
  kind,
  from,
  spec,
  removedIn,
  installed,
  target,
}: Move): Replacement | undefined {
  const alreadyGone = installed !== null && !isAfter(removedIn, installed);
  const moment = alreadyGone ? installed : removedIn;
  const renamed = rewrittenVersion(kind, from);

  const candidates = versionsServedBy(kind, moment).map((version) => ({
    version,
    isRename: version === renamed,
    lostFields: lostFields(spec, version, moment),
  }));
  const preferences: ((candidate: Replacement) => boolean)[] = [
    ({ version }) => alreadyGone || isAfter(removedIn, version.served.from),
    ({ version }) => covers(version.served, isAfter(target, moment) ? target : moment),
    ({ isRename }) => isRename,
    ({ version }) => !version.name.includes('preview'),
    (candidate) => candidate.lostFields.length === 0,
    ({ version }) => installed === null || covers(version.served, installed),
  ];
  const end = ({ version }: Replacement): string => version.served.until ?? AFTER_ANY_RELEASE;
  return candidates.sort(
    (left, right) =>
      preferences.map((prefers) => Number(prefers(right)) - Number(prefers(left))).find(Boolean) ??
      (compareReleases(end(right), end(left)) || comparePreference(left.version.name, right.version.name)),
  )[0];
}
