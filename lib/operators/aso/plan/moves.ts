import type { OperatorContext } from '../../../engine/operator';
import { toVersionChange } from '../../../engine/replacement';
import { describeMove } from '../../../engine/rules/support/fixes';
import type { Resource } from '../../../model/resource';
import { describeWindow } from '../../../model/window';
import type { Move } from './stages';
import { createStep, phaseOf, toStepResource, type Scheduled } from './step';

export function scheduleMove(
  resource: Resource,
  { removal, replacement, upgrade, earliest }: Move,
  { operator }: OperatorContext,
  advice?: string,
): Scheduled {
  const { version, window } = replacement;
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
      window,
      replacement: toVersionChange(removal.version, replacement),
    },
  );
  const whyRequired = `${resource.kind} must move from ${removal.version} to ${version.name}: ${describeWindow(window)}.`;
  return { upgrade, phase, step, whyRequired };
}
