import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Group } from '@/components/ui/group';
import { Paged } from '@/components/ui/pager';
import { Pending } from '@/components/ui/placeholder';
import type { ArmEntry } from '@/lib/view/shared';
import type { ArmPage } from '@/lib/view/types';
import { ChangeLine, Remark } from './change-line';

const PAGE_SIZE = 20;
const READ_ONLY = <span className="tag bg-muted/10 text-muted">Read-only</span>;

function linesOf({ added, removed, updated, details, readOnly }: ArmEntry): Record<string, ReactNode[]> {
  function line(change: string, type: string, property: string | null): ReactNode {
    const name = property === null ? type : `${type}.${property}`;
    const isReadOnly = readOnly.some((each) => each.type === type && each.property === property);
    const summary = `${change} ${property === null ? 'type' : 'property'}`;
    return (
      <ChangeLine key={name} change={change} name={name} summary={summary} tags={isReadOnly && READ_ONLY} />
    );
  }
  return {
    Added: added.map((type) => line('added', type, null)),
    Removed: removed.map((type) => line('removed', type, null)),
    Updated: updated.map(({ change, type, property }) => line(change, type, property)),
    "Not in Microsoft's log": details.map(({ change, type, property, summary, isReadOnly }, index) => (
      <ChangeLine
        key={index}
        change={change}
        name={`${type}.${property}`}
        summary={summary}
        tags={isReadOnly && READ_ONLY}
      />
    )),
  };
}

function ApiVersion({ entry }: { entry: ArmEntry }): ReactNode {
  const sections = Object.entries(linesOf(entry)).filter(([, lines]) => lines.length > 0);
  const offers = [...new Set(entry.asoVersions.map(({ version }) => version))].map((version) => (
    <span key={version} className="tag bg-accent/10 text-accent">
      ASO {version}
    </span>
  ));
  return (
    <Group title={entry.apiVersion} badges={offers}>
      {sections.flatMap(([title, lines]) => [
        <li key={`${title}:`} className="caption px-4 pt-2 pb-1">
          {title}
        </li>,
        ...lines,
      ])}
      {sections.length === 0 && <Remark>{entry.isOldest ? 'Oldest tracked version.' : 'No change.'}</Remark>}
    </Group>
  );
}

export function ArmLog({ type }: { type: string }): ReactNode {
  const [{ offset }, updateView] = useViewState();
  const { data: page, error } = useApi<ArmPage>('arm', { type, offset, limit: PAGE_SIZE });
  if (!page)
    return (
      <Pending
        what="Azure's log"
        error={error}
        action="See ASO's versions"
        onRetry={() => updateView({ tab: '', offset: '' })}
      />
    );
  const untracked = page.untracked.map(({ apiVersion }) => apiVersion);
  return (
    <Paged label="Pages of API versions" page={page} size={PAGE_SIZE}>
      <p className="border-b px-4 py-2 wrap-anywhere text-muted">
        <span className="font-mono text-xs text-ink">{page.armType}</span>: each API version against the one
        before, by ARM&apos;s names.{' '}
        {untracked.length > 0 && `Azure's data lacks ${untracked.join(', ')}, which ASO offers.`}
      </p>
      {page.items.map((entry) => (
        <ApiVersion key={entry.apiVersion} entry={entry} />
      ))}
    </Paged>
  );
}
