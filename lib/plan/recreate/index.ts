import { displayName } from '../../inventory/names';
import type { Rejection, Resource } from '../../inventory/types';
import { indexReach, type ReachIndex } from '../../ownership/reach';
import type { Assessment } from '../../report/assessment';
import { toReportReach } from '../../report/detail';
import { formatPath } from '../../shared/field-path';
import { versionOn, type Stage } from '../stages';
import { createStep, legOf, toStepResource, type Scheduled } from '../step';
import type { Leg } from '../types';
import { createFamily, memberObstacles, sourceObstacles, type Candidate } from './family';
import { scheduleDetachment, scheduleRecreation } from './procedure';
import { suspensionOf } from './suspend';

/** No release accepts both forms of a retyped field, and none reconciles a dropped kind. */
export function needsDeletion(
  { problem, acceptedBefore, mayBeStale, from, until }: Rejection,
  legs: Leg[],
): boolean {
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

function scheduleFamily(
  [first, ...below]: [Candidate, ...Candidate[]],
  leg: Leg,
  { reachOf }: ReachIndex,
  assessment: Assessment,
): Scheduled[] {
  const { inventory } = assessment;
  const root = first.resource;
  const candidates = [first, ...below];
  const reach = reachOf(root);
  const cause = causeOf(root, first.breaks);
  const suspension = suspensionOf(
    candidates.map(({ resource }) => resource),
    inventory,
  );

  const ofSource = sourceObstacles(root, reach.unread, leg, assessment);
  const obstacles =
    ofSource.length > 0
      ? ofSource
      : [
          ...candidates.flatMap((member) => memberObstacles(member, leg, assessment)),
          ...suspension.obstacles,
        ];
  if (obstacles.length > 0) {
    const isLive = root.origin === 'cluster';
    const step = createStep(
      'hold',
      `Do not go on to ${leg.to} while ${isLive ? displayName(root) : `a live ${root.kind}`} is in its way`,
      {
        details: [
          cause,
          `There is no delete command, because ${obstacles.join('; and ')}.`,
          "Do not follow upstream's steps instead: they delete the object's managed children in Azure.",
        ],
        resources: [toStepResource(root)],
        producer: root.producers[0] ?? null,
        ...(isLive && { reach: toReportReach(reach) }),
      },
    );
    return [{ leg, phase: 'before', step }];
  }
  const family = createFamily(candidates, leg, inventory.access, assessment);
  const deletion = { root, leg, cause, reach: toReportReach(reach), family, suspension };
  return first.breaks.some(({ problem }) => problem === 'kind')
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
              .filter((rejection) => needsDeletion(rejection, legs)),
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
    const families = [...doomed.keys()]
      .filter((resource) => toCandidate(resource).breaks.length > 0)
      .map((root) => ({ root, below: index.familyOf(root).slice(1) }))
      .sort((left, right) => right.below.length - left.below.length);
    // One that lies under another goes with that one.
    const covered = new Set<Resource>();
    return families.flatMap(({ root, below }) => {
      if (covered.has(root)) return [];
      for (const member of below) covered.add(member);
      return scheduleFamily([toCandidate(root), ...below.map(toCandidate)], leg, index, assessment);
    });
  });
}
