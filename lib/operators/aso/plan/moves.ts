import type { OperatorContext } from '../../../engine/operator';
import { toVersionChange } from '../../../engine/replacement';
import { describeMove } from '../../../engine/rules/support/fixes';
import type { Resource } from '../../../model/resource';
import { describeWindow } from '../../../model/window';
import { dangersOfMove } from './dangers';
import { formOfMove, newFormLines } from './new-manifest';
import type { Move } from './stages';
import { createStep, phaseOf, toStepResource, type Scheduled } from './step';

export function scheduleMove(
  resource: Resource,
  { removal, replacement, upgrade, earliest }: Move,
  { operator, catalogue, installed, target }: OperatorContext,
  advice?: string,
): Scheduled {
  const { version, window } = replacement;
  const phase = phaseOf(earliest, upgrade);
  const step = createStep(
    'move-version',
    `Move ${resource.kind} from ${removal.version} to ${version.name}`,
    {
      task: `change apiVersion to ${version.name}`,
      dangers: dangersOfMove({ resource, operator }, advice !== undefined),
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
  const form = formOfMove(replacement, installed ?? target);
  return { upgrade, phase, step, whyRequired, newForm: () => newFormLines(resource, form, catalogue) };
}
