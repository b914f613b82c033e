import type { Catalogue } from '../../catalogue/catalogue';
import { valueAtRelease, type Kind } from '../../catalogue/kind';
import { withoutStorageSuffix } from '../../catalogue/versions';
import { kindKey } from '../../model/group-kind';
import { compareReleases, covers, isAfter } from '../../model/release';
import { remember } from '../../model/util/collections';
import { parseCrdPattern } from './crd-pattern';
import { whyCrdsAreManual, type AsoInstallation } from './installation';
import { SINCE } from './milestones';
import { minorBefore, releasesAfter } from './upgrade-path';

/** An update of a CRD that the API server will refuse, because it drops a version that is still a stored one. */
export interface Refusal {
  kind: Kind;
  release: string;
  /** The last release on the way on which it can be cleared. */
  lastRelease: string;
  versions: string[];
  /** Whether none of them is a stored version yet: an upgrade on the way makes it one. */
  isProjected: boolean;
  /** The release that installs the CRD, if the cluster lacks it today. */
  installedIn: string | null;
  /** False where notes remove an API version and say nothing of its storage twin. */
  isConfirmed: boolean;
}

export interface Outlook {
  installation: AsoInstallation;
  installed: string | null;
  target: string;
  catalogue: Catalogue;
}

function removalOf(kind: Kind, stored: string, catalogue: Catalogue): string | null {
  const twinEnd = kind.versions.get(withoutStorageSuffix(stored))?.served.until;
  const noted = twinEnd && !catalogue.hasSchemas(twinEnd) ? twinEnd : null;
  return noted ?? kind.versions.get(stored)?.served.until ?? null;
}

const kindsThatLoseVersions = remember(({ kinds }: Catalogue) =>
  kinds.filter(({ versions }) => [...versions.values()].some(({ served }) => served.until !== null)),
);

function simulate(
  kind: Kind,
  today: string[] | undefined,
  steps: string[],
  installs: (step: string) => boolean,
  { target, catalogue }: Outlook,
): Refusal[] {
  const refusals: Refusal[] = [];
  let stored = today;
  let installedIn: string | null = null;
  for (const [index, step] of steps.entries()) {
    // ASO leaves the CRD of a kind that it has dropped as it is.
    if (!covers(kind.served, step)) continue;
    if (!stored && (index === 0 || !installs(step))) continue;
    if (!stored) installedIn = step;

    const ends = (stored ?? []).flatMap((version) => {
      const end = removalOf(kind, version, catalogue);
      return end && !isAfter(end, step) ? [{ version, end }] : [];
    });
    const versions = ends.map(({ version }) => version);
    const [release] = ends.map(({ end }) => end).sort(compareReleases);
    if (release) {
      const previous = steps[index - 1];
      refusals.push({
        kind,
        release,
        lastRelease:
          previous && isAfter(release, previous) ? previous : (minorBefore(release, catalogue) ?? release),
        versions,
        isProjected: !versions.some((version) => today?.includes(version)),
        installedIn,
        isConfirmed: versions.some((version) => {
          const end = kind.versions.get(version)?.served.until;
          return end && (end === release || !isAfter(end, target));
        }),
      });
    }
    // The first step is today, and its storage version is whatever the CRD says.
    const hub = index === 0 ? [] : [valueAtRelease(kind.storage, step) ?? []].flat();
    stored = [...new Set([...(stored ?? []).filter((version) => !versions.includes(version)), ...hub])];
  }
  return refusals;
}

/** Plays the upgrade step by step: each stores under its own version, and installs what `--crd-pattern` matches. */
export function forecastRefusals(outlook: Outlook): Refusal[] {
  const { installation, installed, target, catalogue } = outlook;
  const { crds, operators, capzEvidence } = installation;
  if (!crds || (installed !== null && isAfter(installed, target))) return [];
  const steps =
    installed === null
      ? [target]
      : [installed, ...releasesAfter(installed, target, capzEvidence !== null, catalogue)];
  const storedToday = new Map(crds.map((crd) => [kindKey(crd), crd.storedVersions]));
  const globs = parseCrdPattern(operators[0]?.crdPattern ?? null);
  const installsCrds = whyCrdsAreManual(installation, installed) === null;

  return kindsThatLoseVersions(catalogue).flatMap((kind) => {
    const matches = globs.some((glob) => glob.matches(kind));
    const today = storedToday.get(kindKey(kind));
    const installs = (step: string): boolean =>
      installsCrds && (matches || (globs.length === 0 && isAfter(SINCE.crdPattern, step)));
    return today || steps.some(installs) ? simulate(kind, today, steps, installs, outlook) : [];
  });
}

/** What stands in the way of the upgrade step after the target. */
export function refusalsOfNextStep(outlook: Outlook): { next: string | undefined; refusals: Refusal[] } {
  const { installation, target, catalogue } = outlook;
  const [next] = releasesAfter(target, target, installation.capzEvidence !== null, catalogue);
  const isNext = ({ release }: Refusal): boolean =>
    next !== undefined && isAfter(release, target) && !isAfter(release, next);
  return { next, refusals: forecastRefusals(outlook).filter(isNext) };
}
