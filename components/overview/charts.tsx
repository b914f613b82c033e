import dynamic from 'next/dynamic';
import { useState, type ReactNode } from 'react';
import { PageLink } from '@/components/ui/page-link';
import { count } from '@/lib/view/shared';
import type { ViewState } from '@/lib/view/state';
import type { Some } from '@/lib/view/types';

// The library loads after the numbers, and on no other page.
const Plot = dynamic(() => import('./plot'), { ssr: false });

const BARS_AT_FIRST = 6;

export interface LinkedBar {
  label: string;
  parts: number[];
  /** What stands at its end. */
  figure: ReactNode;
  /** All of it in words. */
  text: string;
  view: Partial<ViewState>;
}

export function Card({
  title,
  className = '',
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className={`min-w-0 space-y-2 rounded-lg border p-3 ${className}`}>
      <h2 className="caption">{title}</h2>
      {children}
    </section>
  );
}

interface ListProps {
  bars: Some<LinkedBar>;
  page: string;
  colours?: string[];
  hasWideFigures?: boolean;
}

export function BarList({ bars, page, colours = ['accent'], hasWideFigures = false }: ListProps): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  const shown = isWhole ? bars.items : bars.items.slice(0, BARS_AT_FIRST);
  if (bars.total === 0) return <p className="text-muted">No resource to count.</p>;
  return (
    <>
      <div className="relative">
        <div
          aria-hidden
          className={`absolute inset-y-0 ${hasWideFigures ? 'right-46 left-[32%]' : 'right-13 left-[56%]'}`}
        >
          <Plot bars={shown.map(({ parts }) => parts)} colours={colours} />
        </div>
        <ul className="relative">
          {shown.map(({ label, figure, text, view }, index) => (
            <li key={index}>
              <PageLink
                href={page}
                view={view}
                aria-label={text}
                title={text}
                className="flex h-6 items-center justify-between rounded px-1 hover:bg-accent/10"
              >
                <span className={`truncate ${hasWideFigures ? 'w-[30%]' : 'w-[54%]'}`}>{label}</span>
                <span className="tabular-nums">{figure}</span>
              </PageLink>
            </li>
          ))}
        </ul>
      </div>
      {bars.total > BARS_AT_FIRST && (
        <button
          type="button"
          aria-expanded={isWhole}
          className="link px-1 text-xs leading-6"
          onClick={() => setIsWhole(!isWhole)}
        >
          {isWhole && 'Show fewer'}
          {!isWhole &&
            (bars.total > bars.items.length
              ? `Show the first ${bars.items.length} of ${bars.total}`
              : `Show all ${bars.total}`)}
        </button>
      )}
    </>
  );
}

export function ReleaseColumns({
  bars,
}: {
  bars: { label: string; count: number; view: Partial<ViewState> }[];
}): ReactNode {
  const column =
    'flex h-32 flex-col items-center justify-between rounded text-[10px] tabular-nums sm:text-xs';
  return (
    <div className="overflow-x-auto">
      <div className="relative min-w-fit">
        <div aria-hidden className="absolute inset-x-0 top-5 bottom-5 border-b">
          <Plot bars={bars.map((bar) => [bar.count])} colours={['blocker']} isUpright />
        </div>
        <ol className="relative grid auto-cols-[minmax(1.55rem,1fr)] grid-flow-col">
          {bars.map(({ label, count: blockers, view }) => {
            const name = (
              <span className="max-w-full truncate">{label.replace(/^v(\d+\.\d+)\.0$/, '$1')}</span>
            );
            const text = `${label}: ${count(blockers, 'blocker')}`;
            return (
              <li key={label}>
                {blockers > 0 ? (
                  <PageLink
                    href="/findings"
                    view={view}
                    aria-label={text}
                    title={text}
                    className={`${column} font-medium hover:bg-accent/10`}
                  >
                    <span>{blockers.toLocaleString('en')}</span>
                    {name}
                  </PageLink>
                ) : (
                  <span className={`${column} justify-end text-muted`}>{name}</span>
                )}
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
