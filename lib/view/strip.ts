import { compareReleases, isAfter, minorOf } from '../model/release';
import { groupBy } from '../model/util/collections';
import type { Summary } from './types';

export interface Strip {
  /** Distinct; null where a source does not say. */
  installed: (string | null)[];
  targets: string[];
  /** The minor releases ahead, the target, and any other with which blockers begin. */
  stops: (Summary['releases'][number] & { isOnTheWay: boolean })[];
  /** The operators beside ASO, each with its distinct upgrades. */
  others: { title: string; upgrades: string[] }[];
}

/** More than two read as a range. */
export function describeInstalled(installed: Strip['installed'], absent: string): string {
  const known = installed.filter((release) => release !== null).sort(compareReleases);
  const shown = known.length > 2 ? [`${known[0]} … ${known.at(-1)}`] : known;
  return [...shown, ...(installed.includes(null) ? [absent] : [])].join(', ');
}

export function stripOf({ sources, releases }: Pick<Summary, 'sources' | 'releases'>): Strip {
  // Of a fleet, a cluster that could not be read must not stretch the strip back to the first release.
  const telling = sources.filter(({ operators, read }) => read.resources > 0 || operators[0]?.installed);
  const upgrades = (telling.length > 0 ? telling : sources).flatMap(({ operators }) => operators.slice(0, 1));
  const installed = [...new Set(upgrades.map((upgrade) => upgrade.installed))];
  const targets = [...new Set(upgrades.map(({ target }) => target))];
  const isAhead = (version: string): boolean =>
    version === minorOf(version) &&
    installed.some((own) => (own === null ? !version.includes('beta') : isAfter(version, own)));
  const others = groupBy(
    sources.flatMap(({ operators }) => operators.slice(1)),
    ({ title, name }) => title ?? name,
  );
  return {
    others: [...others].map(([title, own]) => ({
      title,
      upgrades: [...new Set(own.map((upgrade) => `${upgrade.installed ?? 'unknown'} to ${upgrade.target}`))],
    })),
    installed,
    targets,
    stops: releases
      .filter(({ version, blockers }) => isAhead(version) || blockers > 0 || targets.includes(version))
      .map((release) => ({
        ...release,
        isOnTheWay: targets.some((target) => !isAfter(release.version, target)),
      })),
  };
}
