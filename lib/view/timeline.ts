import { describeCascade } from '../engine/report/cascade';
import type { Plan, Step } from '../model/plan';
import { some, type Paging } from './paging';
import type { Timeline, TimelineStep } from './types';

const RESOURCES_SHOWN = 20;
const MAX_COMMAND_CHARACTERS = 100_000;
const PAGE_CHARACTERS = 200_000;

type Placed = Pick<TimelineStep, 'source' | 'hop' | 'number'> & { step: Step };

function toTimelineStep({ step: { resources, reach, commands, ...step }, ...place }: Placed): TimelineStep {
  return {
    ...place,
    ...step,
    resources: some(resources, RESOURCES_SHOWN),
    reach: reach ? describeCascade(reach) : null,
    // Half a command must never be pasted.
    commands: commands.join('').length > MAX_COMMAND_CHARACTERS ? null : commands,
  };
}

/** The outline of every upgrade step, and a page of the steps, which ends early where they are long. */
export function timelineOf(plan: Plan, { offset, limit }: Paging): Omit<Timeline, 'plan' | 'madeAt'> {
  const placed = plan.sources.flatMap(({ name, first, hops }) =>
    [{ to: null, steps: first }, ...hops].flatMap(({ to, steps }) =>
      steps.map((step, index): Placed => ({ source: name, hop: to, number: index + 1, step })),
    ),
  );
  const items: TimelineStep[] = [];
  let size = 0;
  for (const item of placed.slice(offset, offset + limit).map(toTimelineStep)) {
    if (size > PAGE_CHARACTERS) break;
    size += JSON.stringify(item).length;
    items.push(item);
  }
  return {
    sources: plan.sources.map(({ first, hops, recovery, ...source }) => ({
      ...source,
      gaps: plan.gaps.filter((gap) => gap.source === source.name).length,
      recovery: recovery.map((step, index) =>
        toTimelineStep({ source: source.name, hop: 'recovery', number: index + 1, step }),
      ),
      firstSteps: first.length,
      hops: hops.map((hop) => ({ ...hop, steps: hop.steps.length })),
    })),
    items,
    total: placed.length,
    offset,
  };
}
