import type { OperatorContext } from '../../../engine/operator';
import { describeMove } from '../../../engine/rules/support/fixes';
import { isAfter } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import type { Move } from './stages';
import { createStep, phaseOf, toStepResource, type Scheduled } from './step';

export function scheduleMove(
  resource: Resource,
  { removal, replacement, upgrade, earliest }: Move,
  { installed, operator }: OperatorContext,
  advice?: string,
): Scheduled {
  const { version, lostFields, neededChanges } = replacement;
  const phase = phaseOf(earliest, upgrade);
  const step = createStep(
    'move-version',
    `Move ${resource.kind} from ${removal.version} to ${version.name}`,
    {
      details: [
        `${removal.from} removes ${removal.version}.`,
        describeMove({ resource, operator }, removal, replacement, earliest),
        ...(advice ? [advice] : []),
      ],
      earliest,
      resources: [toStepResource(resource)],
      producer: resource.managedBy[0] ?? null,
      replacement: { from: removal.version, version: version.name, lostFields, neededChanges },
    },
  );
  const isRequired = phase === 'before' && installed !== null && isAfter(earliest, installed);
  const whyRequired = `${resource.kind} must move to ${version.name}, which is served from ${earliest}, before ${removal.from} removes ${removal.version}.`;
  return { upgrade, phase, step, ...(isRequired && { whyRequired }) };
}
