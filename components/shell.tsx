'use client';

import type { ReactNode } from 'react';
import { Gaps } from '@/components/header/gaps';
import { NoAccess } from '@/components/header/no-access';
import { ReleaseStrip } from '@/components/header/release-strip';
import { ScanProgress } from '@/components/header/scan-progress';
import { SessionBanner } from '@/components/header/session';
import { StaleWaivers } from '@/components/header/stale-waivers';
import { Outdated, StaleSources } from '@/components/header/staleness';
import { TeamVerdicts } from '@/components/header/team-verdicts';
import { TopBar } from '@/components/header/top-bar';
import { UnreadSources } from '@/components/header/unread-sources';
import { VerdictSummary } from '@/components/header/verdict';
import { isRefused, useSummary } from '@/components/hooks/use-api';
import { useLive } from '@/components/hooks/use-live';
import { useSourceNoun } from '@/components/hooks/use-session';
import { OutOfTouch } from '@/components/hooks/use-touch';
import { usePage, useViewState } from '@/components/hooks/use-view-state';
import { ResourcePanel } from '@/components/panel/resource-panel';
import { Failure } from '@/components/ui/placeholder';

/** They are of use to a viewer who sees no resource. */
const OPEN_PAGES = ['/catalogue', '/changelog', '/try'];

/** What every page has around it: the verdict, what it does not cover, and the panel. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [{ selected, source }, updateView] = useViewState();
  const { data: summary, error, isPlaceholderData, refetch } = useSummary();
  const lostSince = useLive();
  const noun = useSourceNoun();
  const page = usePage();
  // Its table has each cluster's age, and what was not checked.
  const isFleet = page === '/fleet';
  const isOutOfTouch = lostSince !== null || error !== null;

  const main = (
    <div id="content" tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
      {summary?.visibility === 'none' && !OPEN_PAGES.includes(page) ? <NoAccess /> : children}
    </div>
  );

  function content(): ReactNode {
    // An environment that was chosen may have left the repository since.
    if (error && (!summary || isRefused(error))) {
      if (!isRefused(error)) return <Failure what="The verdict" error={error} onRetry={refetch} />;
      const action = `Use the default target${source ? `, for all ${noun}s` : ''}`;
      const reset = (): void => updateView({ target: '', source: '' });
      return <Failure what="The verdict" error={error} action={action} onRetry={reset} />;
    }
    // A pasted manifest has a verdict of its own.
    if (page === '/try') return main;
    if (summary?.sources.every(({ freshness }) => freshness.state === 'scanning'))
      return <ScanProgress sources={summary.sources} />;
    return (
      <>
        <div
          aria-busy={isPlaceholderData}
          className="flex min-h-18 shrink-0 flex-wrap items-center gap-x-6 gap-y-2 border-b px-4 py-2"
        >
          {summary && <VerdictSummary summary={summary} isPending={isPlaceholderData} />}
          {summary && <ReleaseStrip summary={summary} />}
        </div>
        {summary && !isFleet && <TeamVerdicts summary={summary} />}
        {summary && isOutOfTouch && (
          <Outdated title="The aso-ready server does not answer" since={lostSince} />
        )}
        {summary && !isFleet && <StaleSources sources={summary.sources} />}
        {summary && !isFleet && <Gaps summary={summary} />}
        {summary && <UnreadSources unread={summary.unread} />}
        {summary && <StaleWaivers waivers={summary.staleWaivers} />}
        <div
          className="relative flex min-h-80 flex-1 max-sm:min-h-[85dvh]"
          onKeyDown={({ key }) => key === 'Escape' && selected && updateView({ selected: '' })}
        >
          {main}
          {selected && <ResourcePanel key={selected} id={selected} />}
        </div>
      </>
    );
  }

  return (
    <OutOfTouch value={isOutOfTouch}>
      <div className="flex h-dvh flex-col">
        <TopBar sources={summary?.sources ?? []} />
        <main className="flex min-h-0 flex-1 flex-col">
          <SessionBanner />
          {content()}
        </main>
      </div>
    </OutOfTouch>
  );
}
