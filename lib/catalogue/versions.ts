import type { ApiVersion, Kind } from './kind';
import { covers } from '../model/release';
import { compareText } from '../model/util/collections';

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

function dateOf(version: string): string {
  return /\d{8}/.exec(version)?.[0] ?? '';
}

/** Whether a later release could add it. ASO gives `v1api<date>` a twin `v<date>`, but never goes back to an older date. */
export function couldBeNewVersion(version: string, { versions }: Kind): boolean {
  if (!isDatedVersion(version)) return /^v\d$/.test(version);
  const isTwin = versions.get(version.replace(/^v/, 'v1api'))?.served.until === null;
  return isTwin || [...versions.keys()].every((known) => dateOf(known) <= dateOf(version));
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

export function crdName({ plural, group }: Pick<Kind, 'plural' | 'group'>): string {
  return `${plural}.${group}`;
}
