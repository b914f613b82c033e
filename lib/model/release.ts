import SemVer from 'semver/classes/semver.js';
import { memoize } from './util/collections';

const RELEASE_TAG = /^v?(\d{1,6})\.(\d{1,6})(?:\.(\d{1,6}))?(-(?:alpha|beta)(?:\.\d{1,6})?\b)?(?:[-+_].+)?$/i;

/** The canonical name of a release: `2.20` is v2.20.0, and a fork's suffix is dropped. Null if it names none. */
export function parseRelease(text: string): string | null {
  const match = RELEASE_TAG.exec(text.trim());
  if (!match) return null;
  const [, major, minor, patch = '0', prerelease = ''] = match;
  const number = prerelease.toLowerCase().replace(/\d+/, (digits) => String(Number(digits)));
  return `v${Number(major)}.${Number(minor)}.${Number(patch)}${number}`;
}

const parsed = memoize((release: string) => new SemVer(release));

const comparedWith = memoize((left: string) =>
  memoize((right: string) => parsed(left).compare(parsed(right))),
);

export function compareReleases(left: string, right: string): number {
  return comparedWith(left)(right);
}

export function isAfter(release: string, other: string): boolean {
  return compareReleases(release, other) > 0;
}

export function laterOf(left: string, right: string): string {
  return isAfter(left, right) ? left : right;
}

/** The release whose schemas a patch release shares. */
export function minorOf(release: string): string {
  const { major, minor, prerelease } = parsed(release);
  return prerelease.length > 0 ? release : `v${major}.${minor}.0`;
}

/** The releases from `from` up to, but not including, `until`. */
export interface ReleaseSpan {
  from: string;
  until: string | null;
}

export function covers({ from, until }: ReleaseSpan, release: string): boolean {
  return !isAfter(from, release) && (until === null || isAfter(until, release));
}

/** The minor releases that must lie between two of one major release. */
export function minorsBetween(earlier: string, later: string): string[] {
  const [from, to] = [parsed(earlier), parsed(later)];
  const length = from.major === to.major ? to.minor - from.minor - 1 : 0;
  return Array.from({ length }, (_, index) => `v${from.major}.${from.minor + index + 1}.0`);
}

/** A value at each release that changed it, oldest first. */
export type History<Value> = [release: string, value: Value][];

export interface Release {
  version: string;
  date: string | null;
  /** False for a release that is known by notes alone. */
  hasSchemas: boolean;
  /** Whether its schemas came later: from `catalogue add`, --fetch, or a cluster's CRDs. */
  isAdded: boolean;
}

export interface Upgrade {
  /** Null for manifests without `--from`, and for a cluster that does not say. */
  installed: string | null;
  target: string;
}

export function isAhead(release: string, { installed }: Upgrade): boolean {
  return installed !== null && isAfter(release, installed);
}

export function crosses(release: string, upgrade: Upgrade): boolean {
  return isAhead(release, upgrade) && !isAfter(release, upgrade.target);
}

/** Where the installed release is not known, any release may be. */
export function mayBeAhead(release: string, { installed }: Pick<Upgrade, 'installed'>): boolean {
  return installed === null || isAfter(release, installed);
}

export function mayCross(release: string, upgrade: Upgrade): boolean {
  return mayBeAhead(release, upgrade) && !isAfter(release, upgrade.target);
}
