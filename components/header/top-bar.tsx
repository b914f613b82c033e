import { ListTree } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useSession } from '@/components/hooks/use-session';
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
  const current = usePathname();
  const names = useSession().session?.sources ?? [];
  const pages = { ...(names.length > 1 && { '/fleet': 'Fleet' }), ...PAGES };
  return (
    <header className="flex h-12 shrink-0 items-center gap-3 border-b px-4">
      <ListTree aria-hidden size={18} className="shrink-0 text-accent" />
      <h1 className="text-sm font-semibold whitespace-nowrap">aso-ready</h1>
      <nav aria-label="Pages" className="mr-auto ml-2 flex h-full">
        {Object.entries(pages).map(([page, title]) => (
          <PageLink
            key={page}
            href={page}
            view={page === '/fleet' ? { source: '' } : {}}
            aria-current={page === current ? 'page' : undefined}
            className="-mb-px flex items-center border-b-2 border-transparent px-2 lg:px-3 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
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
