import { Fragment, type ReactNode } from 'react';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { count } from '@/lib/view/shared';
import type { Summary } from '@/lib/view/types';

interface Props {
  summary: Summary;
  /** Whether it is still that of the previous target. */
  isPending: boolean;
}

export function VerdictSummary({ summary, isPending }: Props): ReactNode {
  const { blocker, warning, waived, gaps, resources } = summary.counts;
  const isOutOfTouch = useIsOutOfTouch();
  const isWithheld = isOutOfTouch && summary.verdict === 'ready';
  const { Icon, colour, word } = verdictStyle(summary.verdict, isOutOfTouch);
  const figures = [
    blocker > 0 && count(blocker, 'blocker'),
    warning > 0 && count(warning, 'warning'),
    gaps > 0 && `${gaps.toLocaleString('en')} not checked`,
    waived > 0 && count(waived, 'waived finding'),
    resources > 0 && count(resources, 'resource'),
  ].filter((figure) => figure !== false);
  // Whoever sees no resource would get only a few of the installation's findings counted.
  const shown = summary.visibility === 'none' ? [] : figures;
  return (
    <section
      aria-label="Verdict"
      className={`flex items-center gap-3 transition-opacity ${isPending ? 'opacity-40 delay-150' : ''}`}
    >
      <Icon aria-hidden size={32} strokeWidth={1.75} className={`shrink-0 ${colour}`} />
      <div>
        <div className="flex flex-wrap items-baseline gap-x-3">
          <h2 aria-live="polite" className={`text-xl font-semibold ${colour}`}>
            {word}
          </h2>
          <p className="font-medium tabular-nums">
            {shown.map((figure, index) => (
              <Fragment key={figure}>
                {index > 0 && ' · '}
                <span className="whitespace-nowrap">{figure}</span>
              </Fragment>
            ))}
          </p>
        </div>
        <p className="text-muted">
          {isWithheld ? 'Nothing blocked when the server was last heard.' : summary.meaning}
        </p>
      </div>
    </section>
  );
}
