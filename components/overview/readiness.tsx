import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useChosenTeam } from '@/components/hooks/use-team';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { count } from '@/lib/view/shared';
import type { FleetRow, Page, TeamRow } from '@/lib/view/types';
import { BarList, type LinkedBar } from './charts';

const SOURCES_SHOWN = 4;

function describeReach({ reachable, installed, gaps, accepted }: FleetRow): string {
  if (gaps.items.some(({ reason }) => reason === 'restricted'))
    return 'How far ASO can be upgraded today is not visible to you.';
  const isPartial = gaps.total + accepted > 0;
  if (reachable === null && (installed === null || isPartial))
    return 'How far ASO can be upgraded today depends on what was not checked.';
  if (reachable === null || reachable === installed)
    return 'ASO cannot be upgraded to any newer release today.';
  return isPartial
    ? `Today ASO can be upgraded to ${reachable} at most: what was not checked may block sooner.`
    : `Today ASO can be upgraded to ${reachable}.`;
}

/** How far the whole of each source can go, whatever the filters. */
export function Reach(): ReactNode {
  const sources = useApi<{ sources: FleetRow[] }>('fleet').data?.sources ?? [];
  return (
    <ul className="min-h-5 text-sm font-medium">
      {sources.slice(0, SOURCES_SHOWN).map((row) => (
        <li key={row.name} className="wrap-anywhere">
          {sources.length > 1 && <span className="font-normal text-muted">{row.name}: </span>}
          {describeReach(row)}
        </li>
      ))}
      {sources.length > SOURCES_SHOWN && (
        <li className="font-normal text-muted">The Fleet page has all {sources.length}.</li>
      )}
    </ul>
  );
}

function barOf(
  { name, teamVerdict, counts: { blocker, warning } }: TeamRow,
  isOutOfTouch: boolean,
): LinkedBar {
  const { Icon, colour, word } = verdictStyle(teamVerdict, isOutOfTouch);
  const figures = [blocker > 0 && count(blocker, 'blocker'), warning > 0 && count(warning, 'warning')].filter(
    Boolean,
  );
  return {
    label: name,
    parts: [blocker, warning],
    figure: (
      <span className="flex w-44 items-center gap-1 whitespace-nowrap">
        <Icon aria-hidden size={13} className={`shrink-0 ${colour}`} />
        <span className={`font-medium ${colour}`}>{word}</span>
        <span className="ml-auto text-xs text-muted">{figures[0]}</span>
      </span>
    ),
    text: `Team ${name}: ${[word, ...figures].join(', ')}`,
    view: { team: name },
  };
}

export function TeamReadiness(): ReactNode {
  const team = useChosenTeam();
  const { data: page } = useApi<Page<TeamRow>>('teams', { team, limit: 500 });
  const isOutOfTouch = useIsOutOfTouch();
  if (!page) return <p className="text-muted">Loading…</p>;
  const bars = { total: page.total, items: page.items.map((own) => barOf(own, isOutOfTouch)) };
  return <BarList bars={bars} page="/findings" colours={['blocker', 'warning']} hasWideFigures />;
}
