import type { ReactNode } from 'react';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { Age } from '@/components/ui/age';
import { PageLink } from '@/components/ui/page-link';
import { TallyBadges } from '@/components/ui/tally';
import { Unlisted } from '@/components/ui/unlisted';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { count } from '@/lib/view/shared';
import { reasonTitle } from '@/lib/view/titles';
import type { FleetRow } from '@/lib/view/types';

export function headingsOf(isRepository: boolean): string[] {
  const [source, installed] = isRepository ? ['Environment', 'Pinned'] : ['Cluster', 'Installed'];
  return [source, 'Verdict', installed, 'Target', 'Can upgrade to today', 'Resources', 'Findings'];
}

function describeReachable({ reachable, installed, gaps, accepted }: FleetRow): string {
  if (reachable === null) return installed === null || gaps.total > 0 ? 'unknown' : 'no newer release';
  if (reachable === installed) return 'no newer release';
  // What was not read may block sooner.
  return gaps.total + accepted > 0 ? `at most ${reachable}` : reachable;
}

// On a phone each row is a card, whose cells say what they are.
const LABELLED = 'max-md:before:caption max-md:before:block max-md:before:content-[attr(data-label)]';

export function ClusterRow({ row, isRepository }: { row: FleetRow; isRepository: boolean }): ReactNode {
  const { name, verdict, installed, target, counts, freshness } = row;
  // Environments share their unread sources, which stand once above the table.
  const listed = row.gaps.items.filter(({ reason }) => reason !== 'unread-source');
  const hasUnread = listed.length < row.gaps.items.length;
  const gaps = { items: listed, total: hasUnread ? listed.length : row.gaps.total };
  const { Icon, colour, word } = verdictStyle(verdict, useIsOutOfTouch());
  const [, , ...labels] = headingsOf(isRepository);
  const facts = [
    installed ?? (isRepository ? 'not pinned' : 'unknown'),
    target,
    describeReachable(row),
    counts.resources > 0 ? counts.resources.toLocaleString('en') : 'none read',
  ];
  return (
    <tbody className="border-b hover:bg-raised max-md:block max-md:py-2">
      <tr className="align-top whitespace-nowrap tabular-nums *:px-4 *:py-1 max-md:grid max-md:grid-cols-2 md:*:py-2.5">
        <th scope="row" className="max-w-72 font-medium">
          <PageLink
            href="/"
            view={{ source: name }}
            title={name}
            className="link block max-md:wrap-anywhere max-md:whitespace-normal md:truncate"
          >
            {name}
          </PageLink>
          {freshness.state === 'stale' && counts.resources > 0 && (
            <p className="text-xs font-normal text-warning">
              As it was <Age of={freshness.since} />
            </p>
          )}
        </th>
        <td>
          <span className={`flex items-center gap-1.5 font-medium ${colour}`}>
            <Icon aria-hidden size={14} />
            {word}
          </span>
          {hasUnread && (
            <p className="text-xs text-muted">{count(row.gaps.total - listed.length, 'unread source')}</p>
          )}
          {row.accepted > 0 && <p className="text-xs text-muted">{row.accepted} accepted as unread</p>}
        </td>
        {facts.map((fact, index) => (
          <td key={index} data-label={labels[index]} className={LABELLED}>
            {fact}
          </td>
        ))}
        <td className="col-span-2 w-full">
          <TallyBadges counts={counts} />
          {listed.some(({ reason }) => reason === 'restricted') && (
            <p className="text-xs text-muted">The rest is not visible to you</p>
          )}
        </td>
      </tr>
      {gaps.total > 0 && (
        <tr className="max-md:grid">
          <td colSpan={headingsOf(isRepository).length} className="px-4 pb-2.5 wrap-anywhere">
            {gaps.items.map(({ reason, subject, message }, index) => (
              <p key={index} className="text-muted">
                <span className="font-medium text-warning">Not checked: {reasonTitle(reason)}</span>{' '}
                {subject !== name && `${subject}: `}
                {message}
              </p>
            ))}
            <Unlisted of={gaps} />
          </td>
        </tr>
      )}
    </tbody>
  );
}
