import { compareText } from '../../model/util/collections';
import type { ApiVersion, Kind } from '../kind';
import { isStorageVersion } from '../versions';

/** In the order in which ASO used them. */
const PREFIXES = ['v1alpha1api', 'v1beta', 'v1api', 'v'];

const DATED = /^(.*)(\d{4})(\d{2})(\d{2})(.*)$/;

/** `v1api20240402preview` is Azure's `2024-04-02-preview`. Null for the versions of a hand-written kind. */
export function armApiVersionOf(version: string): string | null {
  const parts = DATED.exec(version)?.slice(2);
  return parts ? parts.filter(Boolean).join('-') : null;
}

/** Oldest first, and a preview before the stable version of its date. */
export function compareArmApiVersions(left: string, right: string): number {
  const [date, suffix] = [(name: string) => name.slice(0, 10), (name: string) => name.slice(10) || '~'];
  return compareText(date(left), date(right)) || compareText(suffix(left), suffix(right));
}

/** What prefix twins share. `v1beta1` and `v1` are twins too. */
function apiOf(version: string): string {
  return armApiVersionOf(version) ?? version.replace(/(alpha|beta)\d+$/, '');
}

function prefixRank(version: string): number {
  return PREFIXES.findIndex((prefix) => version.startsWith(prefix));
}

export function isPreview({ name }: ApiVersion): boolean {
  return name.includes('preview');
}

export function areTwins(left: string, right: string): boolean {
  return left !== right && apiOf(left) === apiOf(right);
}

/** The versions that an author may write under any release, newest first. */
export function writtenVersions(kind: Kind): ApiVersion[] {
  return [...kind.versions.values()]
    .filter(({ name }) => !isStorageVersion(name))
    .sort(
      (left, right) =>
        compareArmApiVersions(apiOf(right.name), apiOf(left.name)) ||
        prefixRank(right.name) - prefixRank(left.name),
    );
}

/**
 * A twin follows its older prefix, so that an API's changes are told once, at its first name. That name
 * follows the API before it, under the same prefix if there is one. `versions` are newest first.
 */
export function predecessorOf(version: ApiVersion, versions: ApiVersion[]): ApiVersion | undefined {
  const older = versions.slice(versions.indexOf(version) + 1);
  const previous = older.filter(({ name }) => apiOf(name) === apiOf(older[0]?.name ?? ''));
  return previous.find(({ name }) => prefixRank(name) === prefixRank(version.name)) ?? previous[0];
}
