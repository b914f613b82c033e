import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { PageLink } from '@/components/ui/page-link';
import { Paged } from '@/components/ui/pager';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { SearchBox } from '@/components/ui/search-box';
import { count } from '@/lib/view/shared';
import type { KindEntry, Page } from '@/lib/view/types';

const PAGE_SIZE = 100;

function KindLine({ entry: { kind, armType, versions, resources } }: { entry: KindEntry }): ReactNode {
  const [name, service] = kind.split('.');
  return (
    <li>
      <PageLink
        href="/changelog"
        view={{ kind }}
        className="grid h-8 grid-cols-[minmax(0,1fr)_auto] sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_5.5rem_6.5rem] items-center gap-4 px-4 tabular-nums hover:bg-raised"
      >
        <span className="truncate font-medium">
          {name}
          <span className="font-normal text-muted">.{service}</span>
        </span>
        <span className="truncate font-mono text-xs text-muted max-sm:hidden">{armType}</span>
        <span className="text-right text-muted max-sm:hidden">{count(versions, 'version')}</span>
        <span className="text-right">{resources > 0 && `${resources.toLocaleString('en')} of yours`}</span>
      </PageLink>
    </li>
  );
}

export function KindList(): ReactNode {
  const [{ q, offset }, updateView] = useViewState();
  const { data: page, error } = useApi<Page<KindEntry>>('kinds', { q, offset, limit: PAGE_SIZE });

  function content(): ReactNode {
    if (!page)
      return <Pending what="The kinds" error={error} onRetry={() => updateView({ q: '', offset: '' })} />;
    if (page.total === 0) return <Placeholder Icon={SearchX} title="No kind matches." />;
    return (
      <Paged label="Pages of kinds" page={page} size={PAGE_SIZE}>
        <ul className="divide-y divide-line/60 border-b">
          {page.items.map((entry) => (
            <KindLine key={entry.kind} entry={entry} />
          ))}
        </ul>
      </Paged>
    );
  }

  return (
    <>
      <div role="search" className="toolbar">
        <SearchBox hint="Search kinds and ARM types, to see what changes between their API versions" />
      </div>
      {content()}
    </>
  );
}
