import { checkResource, type CheckedSource } from '../../../engine/check';
import type { Finding } from '../../../model/finding';
import type { Ownership } from '../../../model/ownership';
import type { UpgradeStep } from '../../../model/plan';
import type { Resource } from '../../../model/resource';
import { groupBy } from '../../../model/util/collections';
import { gather, type Work } from '../../../model/util/work';
import type { ChangeWindow } from '../../../model/window';
import { installationContextOf } from '../installation';
import { OPERATOR_NAME } from '../keys';
import { scheduleCleanups } from './cleanups';
import { isRisk, scheduleFix } from './fixes';
import { scheduleMove } from './moves';
import { scheduleUpgrade } from './operator-steps';
import { needsDeletion, scheduleDeletions } from './recreate';
import { placementFor } from './required-versions';
import { stagesOf, type Stage } from './stages';
import type { Scheduled } from './step';

/** These rest on other objects or on how the resource is doing, so they are planned as they were reported. */
export function isSameAtEveryStage(finding: Finding, resource: Resource, checked: CheckedSource): boolean {
  return finding.operator !== undefined || resource.operator !== OPERATOR_NAME || isRisk(finding, checked);
}

function scheduleStage(
  { resource, move }: Stage,
  ownership: Ownership,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
): Scheduled[] {
  const withoutDeletions = {
    ...resource,
    validationErrors: resource.validationErrors.filter((error) => !needsDeletion(resource, error, upgrades)),
  };
  return [
    ...(move ? [scheduleMove(resource, move, checked, ownership.link?.fix?.advice)] : []),
    ...checkResource(withoutDeletions, ownership, checked)
      .filter((finding) => !isSameAtEveryStage(finding, resource, checked))
      .flatMap((finding) => scheduleFix(finding, resource, upgrades, checked)),
  ];
}

function withManagedBy(scheduled: Scheduled[], { link }: Ownership): Scheduled[] {
  if (!link?.managedBy) return scheduled;
  const [producer = null] = link.managedBy;
  return scheduled.map((entry) => ({ ...entry, step: { ...entry.step, producer } }));
}

/** Every step of the way, each with the upgrade and the phase that it belongs to. */
export function* scheduleSteps(upgrades: UpgradeStep[], checked: CheckedSource): Work<Scheduled[]> {
  const { inventory, ownerGraph, findings } = checked;
  const installationContext = installationContextOf(checked);
  const byResource = groupBy(findings, ({ resource }) => resource);
  const stages = new Map(
    yield* gather(inventory.resources, (resource) => [
      [resource, stagesOf(resource, upgrades, checked)] as const,
    ]),
  );
  const changes = [
    ...findings
      .filter(({ resource }) => resource === null)
      .flatMap((finding) => scheduleFix(finding, null, upgrades, checked)),
    ...(yield* gather(ownerGraph, ([resource, ownership]) =>
      withManagedBy(
        [
          ...(stages.get(resource) ?? []).flatMap((stage) =>
            scheduleStage(stage, ownership, upgrades, checked),
          ),
          ...(byResource.get(resource.id) ?? [])
            .filter((finding) => isSameAtEveryStage(finding, resource, checked))
            .flatMap((finding) => scheduleFix(finding, resource, upgrades, checked)),
        ],
        ownership,
      ),
    )),
    ...(installationContext ? scheduleCleanups(installationContext, upgrades, checked) : []),
  ];
  // What does not block stays in the last upgrade step that can take it, and forces no stop.
  const windowOf = ({ upgrade, whyRequired, step }: Scheduled): ChangeWindow | undefined =>
    upgrade && whyRequired ? step.window : undefined;
  const place = placementFor(
    changes.flatMap((change) => windowOf(change) ?? []),
    upgrades,
    checked.catalogue,
  );
  // A deletion names each object at the version that it has by then.
  for (const { move } of [...stages.values()].flat())
    if (move?.upgrade) move.upgrade = place(move.replacement.window)?.upgrade ?? move.upgrade;
  return [
    ...changes.map((change) => {
      const window = windowOf(change);
      return window ? { ...change, ...place(window) } : change;
    }),
    ...scheduleDeletions(stages, upgrades, checked),
    ...upgrades.flatMap((upgrade) => scheduleUpgrade(upgrade, checked)),
  ];
}
