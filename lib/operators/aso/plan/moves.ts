import { isAfter } from '../../../model/release';
import { describeMove } from '../../../engine/rules/support/fixes';
import type { Resource } from '../../../model/inventory';
import type { Move } from './stages';
import { createStep, phaseOf, toStepResource, type Scheduled } from './step';

export function scheduleMove(
  resource: Resource,
  { removal, replacement, leg, earliest }: Move,
  installed: string | null,
  advice?: string,
): Scheduled {
  const { version, lostFields, neededChanges } = replacement;
  const phase = phaseOf(earliest, leg);
  const step = createStep(
    'move-version',
    `Move ${resource.kind} from ${removal.version} to ${version.name}`,
    {
      details: [
        `${removal.from} removes ${removal.version}.`,
        describeMove(resource, removal, replacement, earliest),
        ...(advice ? [advice] : []),
      ],
      earliest,
      resources: [toStepResource(resource)],
      producer: resource.producers[0] ?? null,
      replacement: { from: removal.version, version: version.name, lostFields, neededChanges },
    },
  );
  const needsStop = phase === 'before' && installed !== null && isAfter(earliest, installed);
  const forcesStop = `${resource.kind} must move to ${version.name}, which is served from ${earliest}, before ${removal.from} removes ${removal.version}.`;
  return { leg, phase, step, ...(needsStop && { forcesStop }) };
}
