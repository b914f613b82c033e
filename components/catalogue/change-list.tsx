import type { ReactNode } from 'react';
import { Group } from '@/components/ui/group';
import { PageLink } from '@/components/ui/page-link';
import { Prose } from '@/components/ui/prose';
import { Upstream } from '@/components/ui/upstream';
import { groupBy } from '@/lib/view/shared';
import { ruleTitle } from '@/lib/view/titles';
import type { CatalogueView, ChangeEntry } from '@/lib/view/types';
import { AffectsLink } from './affects-link';

function Affects({ affects, release }: Pick<ChangeEntry, 'affects'> & { release?: string }): ReactNode {
  return (
    affects && (
      <AffectsLink page="/" view={affects.filters} release={release}>
        Affects {affects.resources.toLocaleString('en')} of yours
      </AffectsLink>
    )
  );
}

function Entry({
  label,
  tags,
  children,
}: {
  label: ReactNode;
  tags: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-start gap-x-4 gap-y-1 px-4 py-2 leading-5 max-lg:flex-wrap">
      <span className="w-36 shrink-0 text-xs leading-5 text-muted">{label}</span>
      <div className="min-w-0 flex-1 wrap-anywhere max-lg:order-last max-lg:basis-full">{children}</div>
      <div className="ml-auto flex flex-wrap justify-end gap-1.5 lg:max-w-96">{tags}</div>
    </li>
  );
}

function Change({ change }: { change: ChangeEntry }): ReactNode {
  const { release, rule, kind, versions, text, note, affects, installationFinding } = change;
  const [name, service] = kind?.split('.') ?? [];
  const upstream = note?.link && <Upstream href={note.link} />;
  const tags = (
    <>
      {note?.category && (
        <span title="Upstream's name for this sort of change" className="tag bg-accent/10 text-accent">
          {note.category}
        </span>
      )}
      {note?.documented === false && (
        <span
          title="None of upstream's breaking-changes pages mentions it"
          className="tag bg-muted/10 text-muted"
        >
          Undocumented upstream
        </span>
      )}
      {installationFinding && (
        <AffectsLink page="/findings" view={{ open: installationFinding }} release={release}>
          Affects your installation
        </AffectsLink>
      )}
      <Affects affects={affects} release={release} />
    </>
  );
  return (
    <Entry label={ruleTitle(rule)} tags={tags}>
      <p>
        {kind && (
          <PageLink href="/changelog" view={{ kind }} className="mr-1.5 font-medium hover:underline">
            {name}
            <span className="font-normal text-muted">.{service}</span>
          </PageLink>
        )}{' '}
        <Prose text={text} /> {!note?.summary && upstream}
      </p>
      {versions.length > 0 && <p className="font-mono text-xs leading-5 text-muted">{versions.join(', ')}</p>}
      {note?.summary && (
        <p className="text-muted">
          <Prose text={note.summary} /> {note.renamedTo && `Its new name is ${note.renamedTo}.`} {upstream}
        </p>
      )}
    </Entry>
  );
}

export function ReleaseChanges({ page: { items, releases } }: { page: CatalogueView }): ReactNode {
  const byRelease = groupBy(items, ({ release }) => release);
  return releases
    .filter(({ version }) => byRelease.has(version))
    .map(({ version, date, hasSchemas, isAhead, affects }) => (
      <Group
        key={version}
        title={version}
        facts={[
          date,
          !hasSchemas && 'known by its announcements alone, which miss some changes',
          isAhead
            ? `affects ${affects > 0 ? affects.toLocaleString('en') : 'none'} of your resources`
            : 'already installed',
        ]}
      >
        {byRelease.get(version)?.map((change, index) => (
          <Change key={index} change={change} />
        ))}
      </Group>
    ));
}

export function Upcoming({ entries }: { entries: CatalogueView['upcoming'] }): ReactNode {
  return (
    <Group title="Upcoming" facts={['announced by Azure or by upstream, and tied to no release']}>
      {entries.map(({ text, date, link, affects }) => (
        <Entry key={text} label={date ?? 'no date yet'} tags={<Affects affects={affects} />}>
          {text} <Upstream href={link} />
        </Entry>
      ))}
    </Group>
  );
}
