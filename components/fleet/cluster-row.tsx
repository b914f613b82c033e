import type { ReactNode } from 'react';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { Age } from '@/components/ui/age';
import { PageLink } from '@/components/ui/page-link';
import { TallyBadges } from '@/components/ui/tally';
import { Unlisted } from '@/components/ui/unlisted';
import { verdictStyle } from '@/components/ui/verdict-styles';
import { count } from '@/lib/view/shared';
import type { FleetRow } from '@/lib/view/types';

export function headingsOf(isRepository: boolean): string[] {
  const [source, installed] = isRepository ? ['Environment', 'Pinned'] : ['Cluster', 'Installed'];
  return [source, 'Verdict', installed, 'Target', 'Newest reachable', 'Resources', 'Findings'];
}

function describeReachable({ reachable, installed, gaps, accepted }: FleetRow): string {
  if (reachable === null) return installed === null || gaps.total > 0 ? 'unknown' : 'none';
  // What was not read may block sooner.
  return gaps.total + accepted > 0 ? `at most ${reachable}` : reachable;
}

export function ClusterRow({ row, isRepository }: { row: FleetRow; isRepository: boolean }): ReactNode {
  const { name, verdict, installed, target, counts, freshness } = row;
  // Environments share their unread sources, which stand once above the table.
  const listed = row.gaps.items.filter(({ reason }) => reason !== 'unread-source');
  const hasUnread = listed.length < row.gaps.items.length;
  const gaps = { items: listed, total: hasUnread ? listed.length : row.gaps.total };
  const { Icon, colour, word } = verdictStyle(verdict, useIsOutOfTouch());
  return (
    <tbody className="border-b hover:bg-raised">
      <tr className="align-top whitespace-nowrap tabular-nums *:px-4 *:py-2.5">
        <th scope="row" className="max-w-72 font-medium">
          <PageLink href="/" view={{ source: name }} title={name} className="link block truncate">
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
        <td>{installed ?? (isRepository ? 'not pinned' : 'unknown')}</td>
        <td>{target}</td>
        <td>{describeReachable(row)}</td>
        <td>{counts.resources.toLocaleString('en')}</td>
        <td className="w-full">
          <TallyBadges counts={counts} />
        </td>
      </tr>
      {gaps.total > 0 && (
        <tr>
          <td colSpan={headingsOf(isRepository).length} className="px-4 pb-2.5 wrap-anywhere">
            {gaps.items.map(({ reason, subject, message }, index) => (
              <p key={index} className="text-muted">
                <span className="font-medium text-warning">Not checked: {reason}</span>{' '}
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
