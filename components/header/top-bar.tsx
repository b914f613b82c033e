import { ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/hooks/use-session';
import { usePage, useViewState } from '@/components/hooks/use-view-state';
import { PageLink } from '@/components/ui/page-link';
import { SkipLink } from '@/components/ui/skip-link';
import { filtersOf } from '@/lib/view/state';
import type { Summary } from '@/lib/view/types';
import { SignedInAs } from './session';
import { SourceSelect } from './source-select';
import { SourceStatus } from './source-status';

const PAGES = {
  '/': 'Tree',
  '/overview': 'Overview',
  '/inventory': 'Inventory',
  '/findings': 'Findings',
  '/plan': 'Plan',
  '/catalogue': 'Catalogue',
  '/changelog': 'Versions',
  '/try': 'Try a manifest',
};

/** Between these, the filters go along. */
const FILTERED_PAGES = ['/', '/overview', '/inventory', '/findings'];

export function TopBar({ sources }: Pick<Summary, 'sources'>): ReactNode {
  const current = usePage();
  const [view] = useViewState();
  const filters = FILTERED_PAGES.includes(current) ? filtersOf(view) : {};
  const names = useSession().session?.sources ?? [];
  const pages = { ...(names.length > 1 && { '/fleet': 'Fleet' }), ...PAGES };
  return (
    <header className="flex shrink-0 items-center gap-x-3 border-b px-4 max-xl:flex-wrap max-xl:pt-2 xl:h-12">
      <SkipLink />
      <ListTree aria-hidden size={18} className="shrink-0 text-accent" />
      <h1 className="text-sm font-semibold whitespace-nowrap max-xl:mr-auto max-xl:leading-8">aso-ready</h1>
      <nav
        aria-label="Pages"
        className="flex flex-wrap max-xl:order-last max-xl:basis-full max-xl:gap-x-4 xl:mr-auto xl:ml-2 xl:h-full"
      >
        {Object.entries(pages).map(([page, title]) => (
          <PageLink
            key={page}
            href={page}
            view={page === '/fleet' ? { source: '' } : FILTERED_PAGES.includes(page) ? filters : {}}
            aria-current={page === current ? 'page' : undefined}
            className="-mb-px flex items-center border-b-2 border-transparent max-xl:h-9 xl:px-3 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {title}
          </PageLink>
        ))}
      </nav>
      <SourceSelect names={names} />
      {sources.some(({ type }) => type === 'demo') && (
        <span className="tag bg-accent/10 text-accent">Demo data</span>
      )}
      {sources.length > 0 && <SourceStatus sources={sources} />}
      <SignedInAs />
    </header>
  );
}
