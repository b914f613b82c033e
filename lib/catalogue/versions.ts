import { covers } from '../model/release';
import { compareText } from '../model/util/collections';
import type { ApiVersion, Kind } from './kind';

export function isStorageVersion(version: string): boolean {
  return version.endsWith('storage');
}

/** The version that authors write for a storage version. Any other stays as it is. */
export function withoutStorageSuffix(version: string): string {
  return version.replace(/storage$/, '');
}

export function dateOf(version: string): string {
  return /\d{8}/.exec(version)?.[0] ?? '';
}

export function rewrittenVersion(kind: Kind, version: string): ApiVersion | undefined {
  return kind.versions.get(kind.conventions?.rewriteOf?.(version) ?? '');
}

/** Stable before preview, then the newest first. */
export function comparePreference(left: string, right: string): number {
  return (
    Number(left.includes('preview')) - Number(right.includes('preview')) ||
    compareText(dateOf(right), dateOf(left)) ||
    compareText(right, left)
  );
}

/** The versions that an author may write under a release. */
export function versionsServedBy(kind: Kind, release: string): ApiVersion[] {
  return [...kind.versions.values()].filter(
    ({ name, served }) => !isStorageVersion(name) && covers(served, release),
  );
}
