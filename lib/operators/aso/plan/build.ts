import type { Catalogue } from '../../../catalogue/catalogue';
import { isAfter, minorOf } from '../../../model/release';
import type { Inventory } from '../../../model/inventory';
import { SINCE } from '../milestones';
import { stopsAfter } from '../upgrade-path';
import { assess, type Assessment } from '../../../engine/check';
import { reportOn } from '../../../engine/report/build';
import { newestReachable } from '../../../engine/report/reachable';
import type { ReportSource } from '../../../model/report';
import type { Choice } from '../../../model/options';
import { groupBy } from '../../../model/util/collections';
import { scheduleSteps } from './schedule';
import { legOf, mergeAlike, PHASES, type Scheduled } from './step';
import { PLAN_SCHEMA_VERSION, type Hop, type Leg, type Plan, type SourcePlan, type Step } from '../../../model/plan';
import { wayBack } from './way-back';

function legsOf({ inventory, installed, target, catalogue }: Assessment): Leg[] {
  // Nothing was read that could be upgraded.
  if (inventory.type === 'cluster' && !inventory.installation) return [];
  if (installed === null) return [{ from: null, to: target }];
  const isCapz = Boolean(inventory.installation?.capzSign);
  const stops = stopsAfter(installed, target, isCapz, catalogue).filter((stop) => !isAfter(stop, target));
  return stops.map((to, index) => ({ from: stops[index - 1] ?? installed, to }));
}

function inOrder(scheduled: Scheduled[] = []): Step[] {
  return PHASES.flatMap((phase) =>
    mergeAlike(scheduled.filter((entry) => entry.phase === phase).map(({ step }) => step)),
  );
}

function notesOn(leg: Leg, { notes }: Catalogue): Hop['notes'] {
  const isOnLeg = (release: string): boolean =>
    // A patch's chart matters only to whoever installs that patch.
    release === leg.to ||
    (release === minorOf(release) && leg.from !== null && legOf(release, [leg]) !== undefined);
  return notes.operator
    .filter(({ release }) => isOnLeg(release))
    .map(({ summary, advice, link }) => ({ summary: advice ? `${summary} ${advice}` : summary, link }));
}

function reasonsToStop({ to }: Leg, next: Leg | undefined, ahead: Scheduled[] = []): string[] {
  const reasons = ahead.flatMap(({ forcesStop }) => forcesStop ?? []);
  if (next && to === SINCE.lastBeta) reasons.unshift(`${SINCE.stable} can be reached only from here.`);
  return [...new Set(reasons)];
}

function planSource(assessment: Assessment, { verdict, read, notices }: ReportSource): SourcePlan {
  const { inventory, installed, target, catalogue } = assessment;
  const legs = legsOf(assessment);
  const byLeg = groupBy(scheduleSteps(legs, assessment), ({ leg }) => leg);
  const hops = legs.map((leg, index): Hop => {
    const next = legs[index + 1];
    return {
      ...leg,
      forcedBy: reasonsToStop(leg, next, next && byLeg.get(next)),
      notes: notesOn(leg, catalogue),
      steps: inOrder(byLeg.get(leg)),
      wayBack: wayBack(leg, assessment),
    };
  });
  return {
    name: inventory.name,
    verdict,
    read,
    notices,
    installed,
    target,
    reachable: newestReachable(assessment),
    first: inOrder(byLeg.get(null)),
    hops,
  };
}

export function buildPlan(inventories: Inventory[], choice: Choice, catalogue: Catalogue): Plan {
  const assessments = inventories.map((inventory) => assess(inventory, choice, catalogue));
  const { verdict, sources, gaps, waivers } = reportOn(assessments, choice, catalogue);
  return {
    schemaVersion: PLAN_SCHEMA_VERSION,
    verdict,
    sources: assessments.flatMap((assessment, index) =>
      sources[index] ? planSource(assessment, sources[index]) : [],
    ),
    gaps,
    announcements: catalogue.notes.announcements,
    waivers,
  };
}
