import { Flag, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import type { Timeline, TimelineStep } from '@/lib/view/types';
import { Overview } from './overview';
import { StepList } from './step-list';

type Source = Timeline['sources'][number];

function Stage({
  title,
  isRequired = false,
  children,
}: {
  title: string;
  isRequired?: boolean;
  children: ReactNode;
}): ReactNode {
  const Icon = isRequired ? Hand : Flag;
  return (
    <li className="relative ml-3 space-y-2 border-l-2 pb-6 pl-4 sm:pl-6 last:border-transparent">
      <span
        className={`absolute top-0 -left-3.25 flex size-6 items-center justify-center rounded-full border-2 bg-page ${isRequired ? 'border-warning text-warning' : 'border-accent text-accent'}`}
      >
        <Icon aria-hidden size={11} />
      </span>
      <div className="flex min-h-6 flex-wrap items-center gap-x-2">
        <h3 className="text-sm font-semibold">{title}</h3>
        {isRequired && <span className="tag bg-warning/10 text-warning">Required stop</span>}
      </div>
      {children}
    </li>
  );
}

export function Notes({ notes }: Pick<Source['sections'][number], 'notes'>): ReactNode {
  return (
    notes.length > 0 && (
      <ul className="list-disc space-y-1 pl-5 wrap-anywhere text-muted">
        {notes.map(({ text }) => (
          <li key={text}>
            <Prose text={text} />
          </li>
        ))}
      </ul>
    )
  );
}

export function SourceTimeline({ source, steps }: { source: Source; steps: TimelineStep[] }): ReactNode {
  const { title, overview, sections } = source;
  return (
    <section aria-label={`The plan for ${title}`} className="space-y-4">
      <h2 className="text-base font-semibold wrap-anywhere">{title}</h2>
      <Overview overview={overview} />
      {sections.length > 0 && (
        <ol>
          {sections.map((section) => (
            <Stage key={section.title} title={section.title} isRequired={section.isRequired}>
              <Notes notes={section.notes} />
              <StepList
                steps={steps.filter((step) => step.section === section.title)}
                total={section.tasks}
              />
            </Stage>
          ))}
        </ol>
      )}
    </section>
  );
}
