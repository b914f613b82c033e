import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { NodeLink } from '@/components/ui/node-link';
import { Prose } from '@/components/ui/prose';
import { count } from '@/lib/view/shared';
import { toggleBranch } from '@/lib/view/state';
import type { TimelineStep } from '@/lib/view/types';

function StepBlock({ block }: { block: TimelineStep['blocks'][number] }): ReactNode {
  if (block.type === 'resources')
    return (
      <ul>
        {block.managedBy && <li className="text-muted">In {block.managedBy}:</li>}
        {block.resources.map((resource) => (
          <li key={resource.id}>
            <NodeLink node={resource} showsNamespace />
          </li>
        ))}
        {block.more > 0 && (
          <li className="text-muted">and {block.more.toLocaleString('en')} more, which the JSON lists</li>
        )}
      </ul>
    );
  if (block.type === 'text')
    return (
      <p>
        <Prose text={block.text} />
      </p>
    );
  const isYaml = block.type === 'yaml';
  return <CodeBlock what={isYaml ? 'the new form' : 'the command'} code={block.text} isYaml={isYaml} />;
}

/** Of the first source that its plan is for. */
export function sourceNameOf({ source }: TimelineStep): string {
  return source.split(/[,:] /)[0] ?? source;
}

/** In the address, and of its element. */
export function idOf(step: TimelineStep): string {
  return `${sourceNameOf(step)}/${step.label}`.replace(/\s/g, '-');
}

function StepItem({ step }: { step: TimelineStep }): ReactNode {
  const { label, title, deletes, blocks } = step;
  const [view, updateView] = useViewState();
  const id = idOf(step);
  const summary = (
    <>
      <span className="min-w-4 shrink-0 text-muted tabular-nums">{label}.</span>
      <span className="min-w-0 flex-1 font-medium wrap-anywhere">
        <Prose text={title} />{' '}
        {deletes && <span className="tag bg-blocker/10 text-blocker">deletes objects</span>}
      </span>
    </>
  );
  return (
    <Disclosure
      id={id}
      summary={summary}
      isOpen={view.collapsed === view.toggled.includes(id)}
      onToggle={() => updateView(toggleBranch(view, id), 'replace')}
    >
      {blocks.map((block, index) => (
        <StepBlock key={index} block={block} />
      ))}
    </Disclosure>
  );
}

export function StepList({ steps, total }: { steps: TimelineStep[]; total: number }): ReactNode {
  return (
    <>
      {steps.length > 0 && (
        <ol className="divide-y overflow-hidden rounded-lg border">
          {steps.map((step) => (
            <StepItem key={step.label} step={step} />
          ))}
        </ol>
      )}
      {steps.length < total && (
        <p className="text-warning">{count(total - steps.length, 'step')} here not loaded yet.</p>
      )}
    </>
  );
}
