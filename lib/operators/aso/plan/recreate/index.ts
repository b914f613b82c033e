import type { CheckedSource } from '../../../../engine/check';
import { indexCascades, type CascadeIndex } from '../../../../engine/ownership/cascade';
import { toReportCascade } from '../../../../engine/report/cascade';
import { displayName } from '../../../../model/names';
import type { UpgradeStep } from '../../../../model/plan';
import type { ValidationError, Resource } from '../../../../model/resource';
import { formatPath } from '../../../../model/util/field-path';
import { DANGERS } from '../dangers';
import { versionOn, type Stage } from '../stages';
import { createStep, upgradeBringing, toStepResource, type Scheduled } from '../step';
import { memberObstacles, sourceObstacles } from './obstacles';
import { scheduleDetachment, scheduleRecreation, type Deletion } from './procedure';
import { createSubtree, type Candidate } from './subtree';
import { suspensionOf } from './suspend';

/** No release accepts both forms of a retyped field, and none reconciles a dropped kind. */
export function needsDeletion(
  { host }: Resource,
  { problem, acceptedBefore, mayBeStale, from, until }: ValidationError,
  upgrades: UpgradeStep[],
): boolean {
  // What is embedded is only a manifest. The live object that CAPZ makes of it has steps of its own.
  if (host !== undefined) return false;
  const upgrade = upgradeBringing(from, upgrades);
  const isLiftedInTime =
    until !== null && upgrade !== undefined && upgradeBringing(until, [upgrade]) !== undefined;
  return (
    (problem === 'type' || problem === 'kind') &&
    acceptedBefore &&
    !mayBeStale &&
    upgrade !== undefined &&
    !isLiftedInTime
  );
}

function causeOf(root: Resource, breaks: ValidationError[]): string {
  return breaks
    .map(({ problem, from, path, constraint }) =>
      problem === 'kind'
        ? `${from} drops ${root.kind}.${root.group}.`
        : `From ${from}, ${formatPath(path)} ${constraint}; the old form cannot be read.`,
    )
    .join(' ');
}

interface Review extends Omit<Deletion, 'subtree'> {
  candidates: [Candidate, ...Candidate[]];
  /** Why it gets no delete command. */
  obstacles: string[];
}

function review(
  candidates: Review['candidates'],
  upgrade: UpgradeStep,
  { cascadeOf }: CascadeIndex,
  checked: CheckedSource,
): Review {
  const [{ resource: root, breaks }] = candidates;
  const reach = cascadeOf(root);
  const suspension = suspensionOf(
    // Both count: a label that may be a copy, and a writer that left none.
    candidates.map(({ resource }) => ({
      ...resource,
      managedBy: [...resource.managedBy, ...(checked.ownerGraph.get(resource)?.link?.managedBy ?? [])],
    })),
    checked.inventory,
  );
  const ofSource = sourceObstacles(root, reach.unread, upgrade, checked);
  const obstacles =
    ofSource.length > 0
      ? ofSource
      : [
          ...candidates.flatMap((member) => memberObstacles(member, upgrade, checked)),
          ...suspension.obstacles,
        ];
  return {
    root,
    upgrade,
    cause: causeOf(root, breaks),
    reach: toReportCascade(reach),
    suspension,
    candidates,
    obstacles,
  };
}

function scheduleHold({ root, upgrade, cause, reach, obstacles }: Review): Scheduled {
  const isLive = root.origin === 'cluster';
  const why =
    obstacles.length > 0
      ? obstacles.join('; and ')
      : 'another resource holds this upgrade up, and this one could not come back until that is fixed';
  const step = createStep(
    'hold',
    `Do not go on to ${upgrade.to} while ${isLive ? displayName(root) : `a live ${root.kind}`} is in its way`,
    {
      details: [
        cause,
        `There is no delete command, because ${why}.`,
        "Do not follow upstream's steps instead: they delete the object's managed children in Azure.",
      ],
      task: `get ${displayName(root)} out of the way`,
      dangers: [DANGERS.deletion],
      resources: [toStepResource(root)],
      producer: root.managedBy[0] ?? null,
      ...(isLive && { reach }),
    },
  );
  return { upgrade, phase: 'before', step };
}

function scheduleDeletion(reviewed: Review, checked: CheckedSource): Scheduled[] {
  const { candidates, upgrade } = reviewed;
  const deletion = { ...reviewed, subtree: createSubtree(candidates, upgrade, checked) };
  return candidates[0].breaks.some(({ problem }) => problem === 'kind')
    ? scheduleDetachment(deletion)
    : scheduleRecreation(deletion);
}

export function scheduleDeletions(
  stages: Map<Resource, Stage[]>,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
): Scheduled[] {
  const index = indexCascades(checked);
  const doomed = new Map(
    [...stages]
      .map(
        ([resource, own]) =>
          [
            resource,
            own
              .flatMap((stage) => stage.resource.validationErrors)
              .filter((error) => needsDeletion(resource, error, upgrades)),
          ] as const,
      )
      .filter(([, validationErrors]) => validationErrors.length > 0),
  );

  return upgrades.flatMap((upgrade) => {
    const toCandidate = (resource: Resource): Candidate => ({
      resource,
      version: versionOn(upgrade, stages.get(resource) ?? []),
      breaks: (doomed.get(resource) ?? []).filter(({ from }) => upgradeBringing(from, [upgrade])),
    });
    const sizeOf = (resource: Resource): number => checked.ownerGraph.get(resource)?.descendants ?? 0;
    const roots = [...doomed.keys()]
      .filter((resource) => toCandidate(resource).breaks.length > 0)
      .sort((left, right) => sizeOf(right) - sizeOf(left));
    // One that lies under another goes with that one. With the largest first, a chain is walked once.
    const subtrees = new Map<Resource, Resource[]>();
    const covered = new Set<Resource>();
    for (const root of roots) {
      if (covered.has(root)) continue;
      const below = index.subtreeOf(root).slice(1);
      for (const member of below) {
        covered.add(member);
        subtrees.delete(member);
      }
      subtrees.set(root, below);
    }
    const reviews = [...subtrees]
      .sort(([, left], [, right]) => right.length - left.length)
      .map(([root, below]) =>
        review([toCandidate(root), ...below.map(toCandidate)], upgrade, index, checked),
      );
    const isHeld = reviews.some(({ obstacles }) => obstacles.length > 0);
    return reviews.flatMap((reviewed) =>
      isHeld ? scheduleHold(reviewed) : scheduleDeletion(reviewed, checked),
    );
  });
}
