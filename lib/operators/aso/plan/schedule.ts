import type { Resource } from '../../../model/inventory';
import type { Placement } from '../../../engine/ownership/resolve';
import { assessResource, type Assessment } from '../../../engine/check';
import type { Finding } from '../../../model/report';
import { groupBy } from '../../../model/util/collections';
import { scheduleCleanups } from './cleanups';
import { scheduleFix } from './fixes';
import { scheduleMove } from './moves';
import { scheduleUpgrade } from './operator-steps';
import { needsDeletion, scheduleDeletions } from './recreate';
import { stagesOf, type Stage } from './stages';
import type { Scheduled } from './step';
import type { Leg } from '../../../model/plan';

// The plan has steps, or stops, of its own for these.
const PLANNED_APART = new Set(['stored-version-removed', 'stop-required', 'crds-managed-by-hand']);

/** These are the same at every stage, and rest on other objects, so they are planned as they were reported. */
function isOfOtherOperator({ operator }: Finding, { facts }: Resource): boolean {
  return operator !== undefined || facts !== undefined;
}

function scheduleStage(
  { resource, move }: Stage,
  placement: Placement,
  legs: Leg[],
  assessment: Assessment,
): Scheduled[] {
  const withoutDeletions = {
    ...resource,
    rejections: resource.rejections.filter((rejection) => !needsDeletion(resource, rejection, legs)),
  };
  return [
    ...(move ? [scheduleMove(resource, move, assessment.installed, placement.link?.fix?.advice)] : []),
    ...assessResource(withoutDeletions, placement, assessment)
      .filter((finding) => !isOfOtherOperator(finding, resource))
      .flatMap((finding) => scheduleFix(finding, resource, legs, assessment)),
  ];
}

function withProducer(scheduled: Scheduled[], { link }: Placement): Scheduled[] {
  if (!link?.producers) return scheduled;
  const [producer = null] = link.producers;
  return scheduled.map((entry) => ({ ...entry, step: { ...entry.step, producer } }));
}

/** Every step of the way, each with the leg and the phase that it belongs to. */
export function scheduleSteps(legs: Leg[], assessment: Assessment): Scheduled[] {
  const { inventory, ownership, findings, installationSubject } = assessment;
  const byResource = groupBy(findings, ({ resource }) => resource);
  const stages = new Map(
    inventory.resources.map((resource) => [resource, stagesOf(resource, legs, assessment)]),
  );
  return [
    ...findings
      .filter(({ resource, rule }) => resource === null && !PLANNED_APART.has(rule))
      .flatMap((finding) => scheduleFix(finding, null, legs, assessment)),
    ...[...ownership].flatMap(([resource, placement]) =>
      withProducer(
        [
          ...(stages.get(resource) ?? []).flatMap((stage) =>
            scheduleStage(stage, placement, legs, assessment),
          ),
          ...(byResource.get(resource.id) ?? [])
            .filter((finding) => isOfOtherOperator(finding, resource))
            .flatMap((finding) => scheduleFix(finding, resource, legs, assessment)),
        ],
        placement,
      ),
    ),
    ...(installationSubject ? scheduleCleanups(installationSubject, legs) : []),
    ...scheduleDeletions(stages, legs, assessment),
    ...legs.flatMap((leg) => scheduleUpgrade(leg, assessment)),
  ];
}
