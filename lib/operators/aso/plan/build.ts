import { checkingSource, type CheckedSource } from '../../../engine/check';
import type { Checkers } from '../../../engine/operator';
import { reportingOn } from '../../../engine/report/build';
import { findingReachable, unlessUnread } from '../../../engine/report/reachable';
import type { Inventory } from '../../../model/inventory';
import type { UpgradeOptions } from '../../../model/options';
import {
  PLAN_SCHEMA_VERSION,
  type PlannedUpgrade,
  type UpgradeStep,
  type Plan,
  type SourcePlan,
  type Step,
} from '../../../model/plan';
import { isAfter, minorOf } from '../../../model/release';
import type { ReportSource } from '../../../model/report';
import { groupBy } from '../../../model/util/collections';
import { finish, gather, inTurn, type Work } from '../../../model/util/work';
import { installationOf } from '../installation';
import { releasesAfter } from '../upgrade-path';
import { otherUpgrades } from './other-operators';
import { requirementOf } from './required-versions';
import { routineOf } from './routine';
import { scheduleSteps } from './schedule';
import { upgradeBringing, mergeAlike, PHASES, type Scheduled } from './step';
import { withVerification } from './verify-steps';
import { plainRollback, recoverySteps, scheduleBackups, wayBack } from './way-back';

export function upgradesOf({ inventory, installed, target, catalogue }: CheckedSource): UpgradeStep[] {
  // Nothing was read that could be upgraded.
  if (inventory.type === 'cluster' && !installationOf(inventory)) return [];
  if (installed === null) return [{ from: null, to: target }];
  const isCapz = Boolean(installationOf(inventory)?.capzEvidence);
  const stops = releasesAfter(installed, target, isCapz, catalogue).filter((stop) => !isAfter(stop, target));
  return stops.map((to, index) => ({ from: stops[index - 1] ?? installed, to }));
}

function inOrder(scheduled: Scheduled[] = []): Step[] {
  return PHASES.filter((phase) => phase !== 'rollback').flatMap((phase) =>
    mergeAlike(scheduled.filter((entry) => entry.phase === phase)),
  );
}

function notesOn(
  upgrade: UpgradeStep,
  { catalogue: { notes }, inventory }: CheckedSource,
): PlannedUpgrade['notes'] {
  const isOnUpgrade = (release: string): boolean =>
    // A patch's chart matters only to whoever installs that patch.
    release === upgrade.to ||
    (release === minorOf(release) &&
      upgrade.from !== null &&
      upgradeBringing(release, [upgrade]) !== undefined);
  return notes.operator
    .filter(({ release }) => isOnUpgrade(release))
    .map(({ summary, advice, rule, link }) => {
      // A rule sees only an installation.
      const check = advice ?? (rule && !installationOf(inventory) ? summary : undefined);
      return { summary: advice ? `${summary} ${advice}` : summary, link, ...(check && { check }) };
    });
}

function* planSource(
  checked: CheckedSource,
  { verdict, read, notices }: ReportSource,
  { waiversFile }: UpgradeOptions,
): Work<SourcePlan> {
  const { inventory, installed, target } = checked;
  const upgrades = upgradesOf(checked);
  const scheduled = [...(yield* scheduleSteps(upgrades, checked)), ...scheduleBackups(upgrades, checked)];
  yield;
  const dueIn = groupBy(scheduled, ({ upgrade }) => upgrade);
  const byUpgrade = groupBy(
    withVerification(scheduled, upgrades, checked, waiversFile),
    ({ upgrade }) => upgrade,
  );
  const hops = yield* gather(upgrades.entries(), ([index, upgrade]): PlannedUpgrade[] => {
    const next = upgrades[index + 1];
    return [
      {
        ...upgrade,
        ...requirementOf(upgrade, next && dueIn.get(next)),
        notes: notesOn(upgrade, checked),
        steps: inOrder(byUpgrade.get(upgrade)),
        wayBack: wayBack(upgrade, checked),
      },
    ];
  });
  return {
    name: inventory.name,
    readAt: inventory.readAt,
    verdict,
    read,
    notices,
    installed,
    target,
    reachable: unlessUnread(yield* findingReachable(checked), checked, read.accepted),
    first: inOrder(byUpgrade.get(null)),
    hops,
    recovery: hops.some((hop) => hop.wayBack.backup) ? recoverySteps(checked) : [],
    rollbacks: [
      ...mergeAlike(scheduled.filter(({ phase }) => phase === 'rollback')),
      ...plainRollback(hops, checked),
    ],
    routine: routineOf(hops, checked),
    others: otherUpgrades(checked),
  };
}

export function* buildingPlan(
  inventories: Inventory[],
  options: UpgradeOptions,
  operators: Checkers,
): Work<Plan> {
  const checkedSources = yield* inTurn(inventories, (inventory) =>
    checkingSource(inventory, options, operators),
  );
  const { verdict, sources, gaps, waivers } = yield* reportingOn(checkedSources, options, operators);
  return {
    schemaVersion: PLAN_SCHEMA_VERSION,
    verdict,
    sources: yield* inTurn(checkedSources, (checked, index) =>
      planSource(checked, sources[index] as ReportSource, options),
    ),
    gaps,
    announcements: operators[0].catalogue.notes.announcements,
    waivers,
  };
}

export function buildPlan(...given: Parameters<typeof buildingPlan>): Plan {
  return finish(buildingPlan(...given));
}
