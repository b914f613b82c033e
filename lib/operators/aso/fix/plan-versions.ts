import { kindKey } from '../../../model/group-kind';
import { covers, isAfter } from '../../../model/release';
import { groupBy, uniqueBy } from '../../../model/util/collections';
import { connect, ODD_LAYOUT, type Change, type Plan } from './change';
import { applyEdits } from './edits';
import { addFollowers, type Holder } from './followers';
import type { Subject } from './subject';
import type { Survey } from './survey';
import { describePlace } from './text-file';
import { destinationOf, type Destination, type Mover } from './version';
import { siteKey, sitesOf, type Site } from './version-sites';

const UNREAD_FIELDS =
  "A template's fields cannot be read, so no other version is known to fit them. Compare them with the new version by hand.";

interface VersionChange extends Change {
  places: Site[];
  from: string;
  to: string;
}

export function mustMove({ version: { served }, releases, environment }: Subject): boolean {
  return environment.isNamed && served.until !== null && !isAfter(served.until, releases.target);
}

function moverOf({ found: { form, value, isPatch } }: Subject): Mover {
  return form === 'partial' ? { object: null, isPatch, obstacle: UNREAD_FIELDS } : { object: value, isPatch };
}

/** For objects of one kind under the same releases. */
function destinationFor(alike: [Subject, ...Subject[]], wanted?: string): Destination {
  const [{ kind, version, releases }] = alike;
  const to = wanted === undefined ? undefined : kind.versions.get(wanted);
  if (wanted && !to) return { obstacle: `${kind.kind} has no ${wanted}.` };
  const destination = destinationOf({ ...releases, kind, from: version, to, movers: alike.map(moverOf) });
  const { pin, installed } = releases;
  if (!pin) return destination;
  // What is committed is applied at once, by the release that Git pins.
  const where = `${pin.file}:${pin.line} pins ${pin.release}`;
  if (!destination.version)
    return installed === pin.release ? { obstacle: `${destination.obstacle} ${where}.` } : destination;
  if (covers(destination.version.served, pin.release)) return destination;
  return { obstacle: `${where}, which does not serve ${destination.version.name}: upgrade there first.` };
}

/** One version for all that share their text, whatever their kinds and releases. */
function commonDestination(subjects: Subject[]): Destination {
  const keyOf = ({ kind, releases: { installed, target, pin } }: Subject): string =>
    JSON.stringify([kindKey(kind), installed, target, pin?.release]);
  const parts = [...groupBy(subjects, keyOf).values()];
  const choices = parts.map((alike) => destinationFor(alike));
  const [first] = choices;
  if (first && parts.length === 1) return first;
  const titleOf = ([{ kind, environment }]: [Subject, ...Subject[]]): string =>
    `${kind.kind} in ${environment.name}`;
  for (const [index, alike] of parts.entries())
    if (!choices[index]?.version)
      return {
        obstacle: `The edit would also reach the ${titleOf(alike)}, which cannot take it. ${choices[index]?.obstacle}`,
      };

  for (const name of new Set(choices.map(({ version }) => version?.name))) {
    const all = parts.map((alike) => destinationFor(alike, name));
    if (all[0] && all.every(({ version }) => version)) return all.find(({ obstacle }) => obstacle) ?? all[0];
  }
  const wishes = parts.map((alike, index) => `${titleOf(alike)} needs ${choices[index]?.version?.name}`);
  return {
    obstacle: `These share one apiVersion, and no version fits them all: ${wishes.join(', ')}. Give each its own.`,
  };
}

function unplacedObstacle({ subject: { written, placeOf } }: Holder): string {
  if (written) return ODD_LAYOUT;
  const place = placeOf(['apiVersion']);
  return place.file.obstacle ?? `Its version is computed, at ${describePlace(place)}. Change it by hand.`;
}

/** Moves each object whose version the target removes, with all that names that version to find it. */
export function planVersions(survey: Survey, isWide: boolean): Plan<VersionChange> {
  const plan: Plan<VersionChange> = {
    changes: [],
    held: [],
    write(changes) {
      const edits = changes.flatMap(({ places, from, to }) =>
        places.map(({ file, start }) => ({ file, start, end: start + from.length, text: to })),
      );
      return new Map(
        [...groupBy(edits, ({ file }) => file)].map(([file, own]) => [file, applyEdits(file.text, own)]),
      );
    },
  };

  function add(from: string, together: Holder[]): void {
    const subjects = together.map(({ subject }) => subject);
    const followers = [...new Set(together.flatMap((holder) => holder.followers))];
    const places = uniqueBy(
      [...together, ...followers].flatMap(({ sites }) => sites),
      siteKey,
    );
    const unplaced = together.find(({ sites }) => sites.length === 0);
    const { version: to, obstacle: remaining } = commonDestination(subjects);
    const obstacle =
      followers.map((follower) => to && follower.obstacle?.(to.name)).find(Boolean) ??
      places.find(({ file }) => file.obstacle)?.file.obstacle ??
      (unplaced && unplacedObstacle(unplaced));
    const reason = obstacle ?? remaining;
    if (reason)
      plan.held.push(...subjects.filter(mustMove).map((subject) => ({ subject, obstacle: reason })));
    if (obstacle || !to) return;
    const operations: Change['operations'] = new Map(
      subjects.map((own) => [own, [{ type: 'version', to: `${own.kind.group}/${to.name}` }]]),
    );
    plan.changes.push({ operations, places, from, to: to.name });
  }

  for (const [from, subjects] of groupBy(survey.subjects, ({ version }) => version.name)) {
    if (!subjects.some(mustMove)) continue;
    const holders = subjects.map((subject): Holder => ({
      subject,
      sites: sitesOf(subject, isWide),
      followers: [],
    }));
    addFollowers(from, holders, survey);
    const keysOf = ({ sites, followers }: Holder): string[] =>
      [...sites.map(siteKey), ...followers.map(({ key }) => key)].filter(Boolean);
    for (const together of connect(holders, keysOf))
      if (together.some(({ subject }) => mustMove(subject))) add(from, together);
  }
  return plan;
}
