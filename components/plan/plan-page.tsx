'use client';

import { useInfiniteQuery, useQueryClient } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrl, getJson, useSummary } from '@/components/hooks/use-api';
import { useScope, useViewState } from '@/components/hooks/use-view-state';
import { Age } from '@/components/ui/age';
import { Downloads } from '@/components/ui/downloads';
import { FoldButton } from '@/components/ui/fold-button';
import { Pending } from '@/components/ui/placeholder';
import type { Timeline } from '@/lib/view/types';
import { Notes, SourceTimeline } from './source-timeline';
import { StepRail, StepSelect } from './step-index';
import { usePlace } from './use-place';

/** It does not follow the cluster: carrying a plan out changes that, and the later steps must not vanish meanwhile. */
export function PlanPage(): ReactNode {
  const scope = useScope();
  const client = useQueryClient();
  const queryKey = ['plan', scope];
  const { data, error, hasNextPage, fetchNextPage, isFetching } = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) =>
      getJson<Timeline>(apiUrl('timeline', { ...scope, ...pageParam }), signal),
    initialPageParam: {},
    getNextPageParam: ({ plan, offset, items, total }) =>
      offset + items.length < total ? { plan, offset: offset + items.length } : null,
    // A look at another page must not lose it either.
    gcTime: Infinity,
  });
  const revision = useSummary().data?.revision;
  const planAgain = (): Promise<void> => client.resetQueries({ queryKey });

  const [first] = data?.pages ?? [];
  const [{ open }] = useViewState();
  const { scroller, onScroll, jumpTo } = usePlace(first?.plan);
  if (!first) return <Pending what="The plan" error={error} onRetry={planAgain} />;
  const steps = data?.pages.flatMap(({ items }) => items) ?? [];
  const links = Object.entries({ markdown: 'Markdown', json: 'JSON', tickets: 'Tickets' }).map(
    ([output, title]) => ({
      title,
      href: apiUrl('plan', { ...scope, plan: first.plan, output }),
    }),
  );
  return (
    <>
      <div className="toolbar">
        <p className="text-muted">
          Made <Age of={first.madeAt} />.{' '}
          {revision !== undefined && revision !== first.revision && (
            <span role="status" className="text-warning">
              The resources have changed since.
            </span>
          )}
        </p>
        <button type="button" className="control" onClick={() => void planAgain()}>
          <RefreshCw aria-hidden size={13} />
          Plan again
        </button>
        <FoldButton />
        <Downloads label="Save this plan" links={links} />
        {steps.length > 0 && <StepSelect steps={steps} current={open} onJump={jumpTo} />}
      </div>
      <div className="flex min-h-0 flex-1">
        {steps.length > 0 && <StepRail steps={steps} current={open} onJump={jumpTo} />}
        <div ref={scroller} onScroll={onScroll} tabIndex={0} className="min-w-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-5xl space-y-8 p-4 pb-10">
            {first.sources.map((source) => (
              <SourceTimeline
                key={source.title}
                source={source}
                steps={steps.filter((step) => step.source === source.title)}
              />
            ))}
            {first.appendix.map(({ title, notes }) => (
              <section key={title} className="space-y-2">
                <h2 className="text-sm font-semibold">{title}</h2>
                <Notes notes={notes} />
              </section>
            ))}
            {error && (
              <p role="alert" className="text-blocker">
                {error.message}
              </p>
            )}
            {hasNextPage && (
              <button
                type="button"
                className="control sticky bottom-3 shadow-md"
                disabled={isFetching}
                onClick={() => void fetchNextPage()}
              >
                Load the next steps ({steps.length.toLocaleString('en')} of {first.total.toLocaleString('en')}{' '}
                shown)
              </button>
            )}
          </div>
        </div>
      </div>
    </>
  );
}
