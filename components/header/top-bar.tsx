import { ListTree, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRescan } from '@/components/hooks/use-api';
import type { ReportSource } from '@/lib/report/types';

export function TopBar({ sources }: { sources: ReportSource[] }): ReactNode {
  const rescan = useRescan();
  const [oldest] = sources.map(({ readAt }) => readAt).sort();
  return (
    <header className="flex h-12 shrink-0 items-center gap-3 border-b px-4">
      <ListTree aria-hidden size={18} className="text-accent" />
      <h1 className="text-sm font-semibold whitespace-nowrap">aso-ready</h1>
      <span className="truncate text-muted">{sources.map(({ name }) => name).join(', ')}</span>
      {sources.some(({ type }) => type === 'demo') && (
        <span className="rounded bg-accent/10 px-1.5 py-0.5 text-xs font-medium whitespace-nowrap text-accent">
          Demo data
        </span>
      )}
      {oldest && (
        <>
          <time dateTime={oldest} className="ml-auto whitespace-nowrap text-muted">
            Read {new Date(oldest).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
          </time>
          <button
            type="button"
            className="control"
            disabled={rescan.isPending}
            onClick={() => rescan.mutate()}
          >
            <RefreshCw aria-hidden size={13} className={rescan.isPending ? 'animate-spin' : ''} />
            Rescan
          </button>
        </>
      )}
    </header>
  );
}
