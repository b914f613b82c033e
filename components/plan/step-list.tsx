import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { NodeLink } from '@/components/ui/node-link';
import { Prose } from '@/components/ui/prose';
import { Unlisted } from '@/components/ui/unlisted';
import { count, stepFacts } from '@/lib/view/shared';
import { toggleBranch } from '@/lib/view/state';
import type { TimelineStep } from '@/lib/view/types';

function StepItem({ step }: { step: TimelineStep }): ReactNode {
  const [view, updateView] = useViewState();
  const id = [step.source, step.hop, step.number].join('/');
  const isOpen = view.collapsed === view.toggled.includes(id);
  const { number, action, title, details, resources, reach, commands } = step;
  const summary = (
    <>
      <span className="min-w-4 shrink-0 text-muted tabular-nums">{number}.</span>
      <span className="min-w-0 flex-1 font-medium wrap-anywhere">
        <Prose text={title} />
      </span>
      <span
        className={`tag ${action === 'delete' || action === 'reset' ? 'bg-blocker/10 text-blocker' : 'bg-muted/10 text-muted'}`}
      >
        {action}
      </span>
    </>
  );
  return (
    <Disclosure
      summary={summary}
      isOpen={isOpen}
      onToggle={() => updateView(toggleBranch(view, id), 'replace')}
    >
      {[...details, ...stepFacts(step, resources.total, reach)].map((text, index) => (
        <p key={index}>
          <Prose text={text} />
        </p>
      ))}
      {resources.total > 0 && (
        <ul>
          {resources.items.map((resource) => (
            <li key={resource.id}>
              <NodeLink node={resource} showsNamespace />
            </li>
          ))}
        </ul>
      )}
      <Unlisted of={resources} />
      {commands?.map((command, index) => <CodeBlock key={index} what="the command" code={command} />) ?? (
        <p className="text-warning">Its commands are too long for this page. They are in the saved plan.</p>
      )}
    </Disclosure>
  );
}

export function StepList({ steps, total }: { steps: TimelineStep[]; total: number }): ReactNode {
  return (
    <>
      {steps.length > 0 && (
        <ol className="divide-y overflow-hidden rounded-lg border">
          {steps.map((step) => (
            <StepItem key={step.number} step={step} />
          ))}
        </ol>
      )}
      {steps.length < total && (
        <p className="text-warning">{count(total - steps.length, 'step')} here not loaded yet.</p>
      )}
    </>
  );
}
