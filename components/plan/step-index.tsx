import type { ReactNode } from 'react';
import { RailChoice } from '@/components/ui/rail';
import { Select, type SelectOption } from '@/components/ui/select';
import { groupBy } from '@/lib/view/shared';
import type { TimelineStep } from '@/lib/view/types';
import { idOf, sourceNameOf } from './step-list';

interface Props {
  steps: TimelineStep[];
  current: string;
  onJump: (id: string) => void;
}

function titleOf({ label, title }: TimelineStep): string {
  return `${label}. ${title.replaceAll('`', '')}`;
}

function hasSeveralPlans(steps: TimelineStep[]): boolean {
  return steps[0]?.source !== steps.at(-1)?.source;
}

export function StepRail({ steps, current, onJump }: Props): ReactNode {
  const sections = groupBy(steps, (step) =>
    hasSeveralPlans(steps) ? `${sourceNameOf(step)}: ${step.section}` : step.section,
  );
  return (
    <div
      role="radiogroup"
      aria-label="Steps"
      className="w-72 shrink-0 overflow-y-auto border-r p-2 max-lg:hidden"
    >
      <RailChoice name="step" isChosen={current === ''} onChoose={() => onJump('')}>
        Overview
      </RailChoice>
      {[...sections].map(([heading, own]) => (
        <div key={heading}>
          <p className="px-2 pt-3 pb-1 text-xs font-semibold wrap-anywhere">{heading}</p>
          {own.map((step) => (
            <RailChoice
              key={step.label}
              name="step"
              title={titleOf(step)}
              isChosen={idOf(step) === current}
              onChoose={() => onJump(idOf(step))}
              onEnter={() => document.getElementById(idOf(step))?.focus()}
            >
              <span className="truncate">{titleOf(step)}</span>
            </RailChoice>
          ))}
        </div>
      ))}
    </div>
  );
}

/** Where there is no room for the rail. */
export function StepSelect({ steps, current, onJump }: Props): ReactNode {
  const options = steps.map((step): SelectOption => [
    idOf(step),
    hasSeveralPlans(steps) ? `${sourceNameOf(step)}: ${titleOf(step)}` : titleOf(step),
  ]);
  return (
    <Select
      label="Go to a step"
      value={current}
      options={[['', 'Go to a step'], ...options]}
      onChange={onJump}
      className="w-full lg:hidden"
    />
  );
}
