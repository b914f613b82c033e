import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useChosenTeam } from '@/components/hooks/use-team';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { PageLink } from '@/components/ui/page-link';
import { TallyBadges } from '@/components/ui/tally';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { count } from '@/lib/view/shared';
import type { Page, Summary, TeamRow } from '@/lib/view/types';

const TEAMS_SHOWN = 3;

function describeUnchecked({ notChecked: { items, total } }: TeamRow, teamLabel: string | null): string {
  const subjects = items.filter(({ reason }) => reason !== 'restricted').map(({ subject }) => subject);
  const more = total > items.length ? ` and ${total - items.length} more` : '';
  if (subjects.length > 0) return `Not checked: ${subjects.join(', ')}${more}.`;
  if (total === 0) return '';
  return teamLabel
    ? `Resources with its ${teamLabel} label may be in namespaces that are not visible to you.`
    : 'Part of it is not visible to you, or could not be read. You need list on every installed ASO kind in this namespace.';
}

function TeamLine({ team, teamLabel }: { team: TeamRow; teamLabel: string | null }): ReactNode {
  const { Icon, colour, word } = verdictStyle(team.teamVerdict, useIsOutOfTouch());
  return (
    <li className="flex flex-wrap items-center gap-x-3">
      <h2 className="flex items-center gap-1.5 font-semibold wrap-anywhere">
        <Icon aria-hidden size={16} className={`shrink-0 ${colour}`} />
        <span>
          Own verdict of team {team.name}: <span className={colour}>{word}</span>
        </span>
      </h2>
      <TallyBadges counts={team.counts} />
      <span className="min-w-0 wrap-anywhere text-muted">
        {team.resources > 0 && `Of its ${count(team.resources, 'resource')}, apart from the installation. `}
        {describeUnchecked(team, teamLabel)}
      </span>
    </li>
  );
}

function TeamLines({ team, teamLabel }: { team: string; teamLabel: string | null }): ReactNode {
  const { data: page, isPlaceholderData } = useApi<Page<TeamRow>>('teams', { team, limit: TEAMS_SHOWN });
  if (!page?.total) return null;
  return (
    <section
      aria-label="Your team"
      aria-busy={isPlaceholderData}
      className="shrink-0 border-b bg-raised px-4 py-2 leading-5 aria-busy:opacity-40"
    >
      <ul className="space-y-1">
        {page.items.map((own) => (
          <TeamLine key={own.name} team={own} teamLabel={teamLabel} />
        ))}
      </ul>
      {page.total > TEAMS_SHOWN && (
        <PageLink href="/overview" className="link">
          All {page.total} teams
        </PageLink>
      )}
    </section>
  );
}

/** Of the team that is chosen, or else of those of a viewer who sees only their own. */
export function TeamVerdicts({ summary: { visibility, teamLabel } }: { summary: Summary }): ReactNode {
  const team = useChosenTeam();
  return (team || visibility === 'some') && <TeamLines team={team} teamLabel={teamLabel} />;
}
