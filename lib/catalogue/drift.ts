import manifest from '../../package.json' with { type: 'json' };
import { compareReleases, minorOf } from '../model/release';
import type { Catalogue } from './catalogue';

interface KnownRelease {
  version: string;
  knownBy: 'schemas' | 'notes';
}

/** How the catalogue that took a snapshot differs from the one that opens it. */
export interface Drift {
  /** The first release on which they may disagree. What a snapshot says of earlier ones stands. */
  since: string;
  /** The releases whose schemas saw the real values. */
  checked: string[];
}

export function knownReleases({ releases }: Catalogue): KnownRelease[] {
  return releases.map(({ version, hasSchemas }) => ({ version, knownBy: hasSchemas ? 'schemas' : 'notes' }));
}

function byMinor(releases: KnownRelease[]): Map<string, KnownRelease['knownBy']> {
  return new Map(releases.map(({ version, knownBy }) => [minorOf(version), knownBy]));
}

/** Null where the two know the same. */
export function driftOf(releases: KnownRelease[], toolVersion: string, catalogue: Catalogue): Drift | null {
  const [then, now] = [byMinor(releases), byMinor(knownReleases(catalogue))];
  const { installed } = catalogue;
  // The snapshot itself holds these.
  if (installed?.isWhole) then.set(minorOf(installed.release), 'schemas');
  // A release's schemas are final, but its notes grow from one aso-ready to the next.
  const mayDiffer = (minor: string): boolean =>
    then.get(minor) !== now.get(minor) || (now.get(minor) === 'notes' && toolVersion !== manifest.version);
  const since = [...then.keys(), ...now.keys()].sort(compareReleases).find(mayDiffer);
  const checked = [...then.keys()].filter((minor) => then.get(minor) === 'schemas');
  return since === undefined ? null : { since, checked };
}
