import type { ApiVersion, Kind } from '../../catalogue/kind';
import { covers } from '../../catalogue/release';
import { compareText } from '../../shared/collections';

const DATED_VERSION = /^v(1api)?\d{8}(preview)?(storage)?$/;

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return slash < 0
    ? { group: apiVersion, version: '' }
    : { group: apiVersion.slice(0, slash), version: apiVersion.slice(slash + 1) };
}

export function isStorageVersion(version: string): boolean {
  return version.endsWith('storage');
}

/** The version that authors write for a storage version. Any other stays as it is. */
export function withoutStorageSuffix(version: string): string {
  return version.replace(/storage$/, '');
}

export function isDatedVersion(version: string): boolean {
  return DATED_VERSION.test(version);
}

/** Whether a later release or a fork could have a version of this name. */
export function couldBeNewVersion(version: string): boolean {
  return isDatedVersion(version) || /^v\d$/.test(version);
}

/** The name under which ASO goes on reconciling an alpha or beta version once that is removed. */
export function rewriteOf(version: string): string | null {
  if (version === 'v1beta1') return 'v1';
  const rewritten = version.replace(/^v1(alpha1api|beta)(?=\d{8})/, 'v1api');
  return rewritten === version ? null : rewritten;
}

export function rewrittenVersion(kind: Kind, version: string): ApiVersion | undefined {
  return kind.versions.get(rewriteOf(version) ?? '');
}

/** Stable before preview, then the newest first. */
export function comparePreference(left: string, right: string): number {
  const date = (version: string): string => /\d{8}/.exec(version)?.[0] ?? '';
  return (
    Number(left.includes('preview')) - Number(right.includes('preview')) ||
    compareText(date(right), date(left)) ||
    compareText(right, left)
  );
}

/** The versions that an author may write under a release. */
export function versionsServedBy(kind: Kind, release: string): ApiVersion[] {
  return [...kind.versions.values()].filter(
    ({ name, served }) => !isStorageVersion(name) && covers(served, release),
  );
}

export function crdName({ plural, group }: Pick<Kind, 'plural' | 'group'>): string {
  return `${plural}.${group}`;
}
