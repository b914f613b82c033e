import { Flag, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import { Upstream } from '@/components/ui/upstream';
import {
  count,
  describeReachable,
  describeRequired,
  describeStop,
  describeWayBack,
  RECOVERY_TITLE,
} from '@/lib/view/shared';
import type { Timeline, TimelineStep } from '@/lib/view/types';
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
    <li className="relative ml-3 space-y-2 border-l-2 pb-6 pl-6 last:border-transparent">
      <span
        className={`absolute top-0 -left-3.25 flex size-6 items-center justify-center rounded-full border-2 bg-page ${isRequired ? 'border-warning text-warning' : 'border-accent text-accent'}`}
      >
        <Icon aria-hidden size={11} />
      </span>
      <div className="flex h-6 items-center gap-2">
        <h3 className="text-sm font-semibold">{title}</h3>
        {isRequired && <span className="tag bg-warning/10 text-warning">Required version</span>}
      </div>
      {children}
    </li>
  );
}

function UpgradeFacts({ upgrade }: { upgrade: Source['hops'][number] }): ReactNode {
  return (
    <ul className="space-y-1 wrap-anywhere text-muted">
      {upgrade.forcedBy.map((reason) => (
        <li key={reason} className="text-ink">
          {describeStop(upgrade)}: <Prose text={reason} />
        </li>
      ))}
      {upgrade.notes.map(({ summary, link }) => (
        <li key={summary}>
          <Prose text={summary} /> <Upstream href={link} />
        </li>
      ))}
      <li>Way back: {describeWayBack(upgrade)}</li>
    </ul>
  );
}

export function SourceTimeline({ source, steps }: { source: Source; steps: TimelineStep[] }): ReactNode {
  const { name, installed, target, reachable, gaps, notices, firstSteps, hops, recovery } = source;
  const stepsOf = (upgrade: string | null): TimelineStep[] => steps.filter((step) => step.hop === upgrade);
  const facts = {
    'Reachable today': describeReachable(reachable, gaps),
    'Required versions': describeRequired(hops) || 'None',
    'The way': `${count(hops.length, 'upgrade')}, ${count(
      hops.reduce((sum, upgrade) => sum + upgrade.steps, firstSteps),
      'step',
    )}`,
  };
  return (
    <section aria-label={`The plan for ${name}`} className="space-y-4">
      <h2 className="text-base font-semibold wrap-anywhere">
        {name}: {installed ? `${installed} to` : 'to'} {target}
      </h2>
      <dl className="grid grid-cols-3 divide-x rounded-lg border">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label} className="px-3 py-2">
            <dt className="caption">{label}</dt>
            <dd className="font-medium">{value}</dd>
          </div>
        ))}
      </dl>
      <p className="text-muted">
        {hops.length + firstSteps === 0
          ? `There is no step to take${gaps > 0 ? ', as far as could be read' : ''}.`
          : 'Save the plan before you begin: once objects are deleted, a new one lacks the steps that bring them back.'}{' '}
        {hops.length > 1 && 'Plan again before each upgrade step.'} {notices.join(' ')}
      </p>
      {hops.length + firstSteps > 0 && (
        <ol>
          {firstSteps > 0 && (
            <Stage title="First">
              <StepList steps={stepsOf(null)} total={firstSteps} />
            </Stage>
          )}
          {hops.map((upgrade) => (
            <Stage
              key={upgrade.to}
              title={`${upgrade.from ? `${upgrade.from} to` : 'To'} ${upgrade.to}`}
              isRequired={upgrade.forcedBy.length > 0}
            >
              <UpgradeFacts upgrade={upgrade} />
              <StepList steps={stepsOf(upgrade.to)} total={upgrade.steps} />
            </Stage>
          ))}
        </ol>
      )}
      {recovery.length > 0 && (
        <div className="space-y-2 border-t pt-4">
          <h3 className="text-sm font-semibold">{RECOVERY_TITLE}</h3>
          <StepList steps={recovery} total={recovery.length} />
        </div>
      )}
    </section>
  );
}
