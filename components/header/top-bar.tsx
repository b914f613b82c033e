import { ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/hooks/use-session';
import { usePage } from '@/components/hooks/use-view-state';
import { PageLink } from '@/components/ui/page-link';
import type { Summary } from '@/lib/view/types';
import { SignedInAs } from './session';
import { SourceSelect } from './source-select';
import { SourceStatus } from './source-status';

const PAGES = {
  '/': 'Tree',
  '/findings': 'Findings',
  '/plan': 'Plan',
  '/catalogue': 'Catalogue',
  '/changelog': 'Versions',
};

export function TopBar({ sources }: Pick<Summary, 'sources'>): ReactNode {
  const current = usePage();
  const names = useSession().session?.sources ?? [];
  const pages = { ...(names.length > 1 && { '/fleet': 'Fleet' }), ...PAGES };
  return (
    <header className="flex shrink-0 items-center gap-x-3 border-b px-4 max-md:flex-wrap max-md:pt-2 md:h-12">
      <ListTree aria-hidden size={18} className="shrink-0 text-accent" />
      <h1 className="text-sm font-semibold whitespace-nowrap max-md:mr-auto max-md:leading-8">aso-ready</h1>
      <nav
        aria-label="Pages"
        className="flex max-md:order-last max-md:h-10 max-md:basis-full max-md:justify-between md:mr-auto md:ml-2 md:h-full"
      >
        {Object.entries(pages).map(([page, title]) => (
          <PageLink
            key={page}
            href={page}
            view={page === '/fleet' ? { source: '' } : {}}
            aria-current={page === current ? 'page' : undefined}
            className="-mb-px flex items-center border-b-2 border-transparent px-0.5 md:px-2 lg:px-3 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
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
