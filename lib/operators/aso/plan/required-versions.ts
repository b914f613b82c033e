import type { Catalogue } from '../../../catalogue/catalogue';
import type { PlannedUpgrade, UpgradeStep } from '../../../model/plan';
import { compareReleases, minorOf } from '../../../model/release';
import { isOpenOn, type ChangeWindow } from '../../../model/window';
import { SINCE } from '../milestones';
import type { Scheduled } from './step';

const LAST_BETA: ChangeWindow = { from: SINCE.lastBeta, before: SINCE.stable };

export interface Placement {
  /** The change is made just before it. */
  upgrade: UpgradeStep;
  /** Where the change is a reason to stop there: the releases that would do as well for all that is done there. */
  anyOf?: string[];
}

/**
 * Chooses the fewest releases to stop on, so that every window holds one of them or the installed release.
 * A release with a known fault counts only where a window holds no other.
 * The answer places a change as late as it can be, and is null for one that goes with its upgrade.
 */
export function placementFor(
  windows: ChangeWindow[],
  upgrades: UpgradeStep[],
  { notes }: Catalogue,
): (window: ChangeWindow) => Placement | null {
  const way = upgrades.flatMap(({ from }) => from ?? []);
  const faulty = new Set(notes.operator.flatMap(({ release, isFault }) => (isFault ? release : [])));
  function choicesIn(window: ChangeWindow): string[] {
    const open = way.filter((release) => isOpenOn(release, window));
    const sound = open.filter((release) => !faulty.has(minorOf(release)));
    return sound.length > 0 ? sound : open;
  }
  const needsStop = (window: ChangeWindow): boolean => way[0] !== undefined && !isOpenOn(way[0], window);
  const ahead = [LAST_BETA, ...new Map(windows.map((own) => [`${own.from} ${own.before}`, own])).values()]
    .filter(needsStop)
    .map(choicesIn);

  // The window that closes first gets its last release, which leaves the most for the others to share.
  const stops: string[] = [];
  const byLast = ahead.flatMap((choices) => choices.slice(-1).map((last) => ({ choices, last })));
  for (const { choices, last } of byLast.sort((left, right) => compareReleases(left.last, right.last)))
    if (!stops.some((stop) => choices.includes(stop))) stops.push(last);
  const stopIn = (choices: string[]): string | undefined => stops.findLast((stop) => choices.includes(stop));

  return (window) => {
    const choices = choicesIn(window);
    const release = needsStop(window) ? stopIn(choices) : choices.at(-1);
    const upgrade = upgrades.find(({ from }) => from === release);
    if (!upgrade) return null;
    if (!needsStop(window)) return { upgrade };
    const sharing = ahead.filter((others) => stopIn(others) === release);
    const anyOf = choices.filter((choice) => sharing.every((others) => others.includes(choice)));
    // A wide window is no reason for a stop that a narrow one forces by itself.
    const isReason = choices.length === anyOf.length || sharing.every(({ length }) => length > anyOf.length);
    return isReason ? { upgrade, anyOf } : { upgrade };
  };
}

/** Why an upgrade's release cannot be skipped. `ahead` is what the next upgrade step holds, if there is one. */
export function requirementOf(
  { to }: UpgradeStep,
  ahead: Scheduled[] | undefined,
): Pick<PlannedUpgrade, 'forcedBy' | 'anyOf'> {
  const required = ahead?.filter(({ anyOf }) => anyOf) ?? [];
  const reasons = required.flatMap(({ whyRequired }) => whyRequired ?? []);
  if (ahead && to === SINCE.lastBeta) reasons.unshift(`${SINCE.stable} can be reached only from here.`);
  if (reasons.length === 0) return { forcedBy: [] };
  return { forcedBy: [...new Set(reasons)], anyOf: required[0]?.anyOf ?? [to] };
}
