import { displayName } from '../../../../model/names';
import type { Rejection, Resource } from '../../../../model/inventory';
import { indexReach, type ReachIndex } from '../../../../engine/ownership/cascade';
import type { Assessment } from '../../../../engine/check';
import { toReportReach } from '../../../../engine/report/cascade';
import { formatPath } from '../../../../model/util/field-path';
import { versionOn, type Stage } from '../stages';
import { createStep, legOf, toStepResource, type Scheduled } from '../step';
import type { Leg } from '../../../../model/plan';
import { createFamily, type Candidate } from './subtree';
import { memberObstacles, sourceObstacles } from './obstacles';
import { scheduleDetachment, scheduleRecreation, type Deletion } from './procedure';
import { suspensionOf } from './suspend';

/** No release accepts both forms of a retyped field, and none reconciles a dropped kind. */
export function needsDeletion(
  { host }: Resource,
  { problem, acceptedBefore, mayBeStale, from, until }: Rejection,
  legs: Leg[],
): boolean {
  // What is embedded is only a manifest. The live object that CAPZ makes of it has steps of its own.
  if (host !== undefined) return false;
  const leg = legOf(from, legs);
  const isLiftedInTime = until !== null && leg !== undefined && legOf(until, [leg]) !== undefined;
  return (
    (problem === 'type' || problem === 'kind') &&
    acceptedBefore &&
    !mayBeStale &&
    leg !== undefined &&
    !isLiftedInTime
  );
}

function causeOf(root: Resource, breaks: Rejection[]): string {
  return breaks
    .map(({ problem, from, path, demand }) =>
      problem === 'kind'
        ? `${from} drops ${root.kind}.${root.group}.`
        : `From ${from}, ${formatPath(path)} ${demand}, and an object in the old form cannot be read.`,
    )
    .join(' ');
}

interface Review extends Omit<Deletion, 'family'> {
  candidates: [Candidate, ...Candidate[]];
  /** Why it gets no delete command. */
  obstacles: string[];
}

function review(
  candidates: Review['candidates'],
  leg: Leg,
  { reachOf }: ReachIndex,
  assessment: Assessment,
): Review {
  const [{ resource: root, breaks }] = candidates;
  const reach = reachOf(root);
  const suspension = suspensionOf(
    // Both count: a label that may be a copy, and a writer that left none.
    candidates.map(({ resource }) => ({
      ...resource,
      producers: [...resource.producers, ...(assessment.ownership.get(resource)?.link?.producers ?? [])],
    })),
    assessment.inventory,
  );
  const ofSource = sourceObstacles(root, reach.unread, leg, assessment);
  const obstacles =
    ofSource.length > 0
      ? ofSource
      : [
          ...candidates.flatMap((member) => memberObstacles(member, leg, assessment)),
          ...suspension.obstacles,
        ];
  return {
    root,
    leg,
    cause: causeOf(root, breaks),
    reach: toReportReach(reach),
    suspension,
    candidates,
    obstacles,
  };
}

function scheduleHold({ root, leg, cause, reach, obstacles }: Review): Scheduled {
  const isLive = root.origin === 'cluster';
  const why =
    obstacles.length > 0
      ? obstacles.join('; and ')
      : 'another resource holds this hop up, and this one could not come back until that is mended';
  const step = createStep(
    'hold',
    `Do not go on to ${leg.to} while ${isLive ? displayName(root) : `a live ${root.kind}`} is in its way`,
    {
      details: [
        cause,
        `There is no delete command, because ${why}.`,
        "Do not follow upstream's steps instead: they delete the object's managed children in Azure.",
      ],
      resources: [toStepResource(root)],
      producer: root.producers[0] ?? null,
      ...(isLive && { reach }),
    },
  );
  return { leg, phase: 'before', step };
}

function scheduleDeletion(reviewed: Review, assessment: Assessment): Scheduled[] {
  const { candidates, leg } = reviewed;
  const deletion = { ...reviewed, family: createFamily(candidates, leg, assessment) };
  return candidates[0].breaks.some(({ problem }) => problem === 'kind')
    ? scheduleDetachment(deletion)
    : scheduleRecreation(deletion);
}

export function scheduleDeletions(
  stages: Map<Resource, Stage[]>,
  legs: Leg[],
  assessment: Assessment,
): Scheduled[] {
  const index = indexReach(assessment);
  const doomed = new Map(
    [...stages]
      .map(
        ([resource, own]) =>
          [
            resource,
            own
              .flatMap((stage) => stage.resource.rejections)
              .filter((rejection) => needsDeletion(resource, rejection, legs)),
          ] as const,
      )
      .filter(([, rejections]) => rejections.length > 0),
  );

  return legs.flatMap((leg) => {
    const toCandidate = (resource: Resource): Candidate => ({
      resource,
      version: versionOn(leg, stages.get(resource) ?? []),
      breaks: (doomed.get(resource) ?? []).filter(({ from }) => legOf(from, [leg])),
    });
    const sizeOf = (resource: Resource): number => assessment.ownership.get(resource)?.descendants ?? 0;
    const roots = [...doomed.keys()]
      .filter((resource) => toCandidate(resource).breaks.length > 0)
      .sort((left, right) => sizeOf(right) - sizeOf(left));
    // One that lies under another goes with that one. With the largest first, a chain is walked once.
    const families = new Map<Resource, Resource[]>();
    const covered = new Set<Resource>();
    for (const root of roots) {
      if (covered.has(root)) continue;
      const below = index.familyOf(root).slice(1);
      for (const member of below) {
        covered.add(member);
        families.delete(member);
      }
      families.set(root, below);
    }
    const reviews = [...families]
      .sort(([, left], [, right]) => right.length - left.length)
      .map(([root, below]) => review([toCandidate(root), ...below.map(toCandidate)], leg, index, assessment));
    const isHeld = reviews.some(({ obstacles }) => obstacles.length > 0);
    return reviews.flatMap((reviewed) =>
      isHeld ? scheduleHold(reviewed) : scheduleDeletion(reviewed, assessment),
    );
  });
}
