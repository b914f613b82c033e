import { useMutation, useQueryClient } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrl, getJson } from '@/components/hooks/use-api';
import { useIsOutOfTouch } from '@/components/hooks/use-touch';
import { useScope } from '@/components/hooks/use-view-state';
import { Age } from '@/components/ui/age';
import type { Summary } from '@/lib/view/types';

function Light({ colour, children }: { colour: string; children: ReactNode }): ReactNode {
  return (
    <>
      <span aria-hidden className={`size-2 rounded-full ${colour}`} />
      {children}
    </>
  );
}

function describe(sources: Summary['sources'], isOutOfTouch: boolean): ReactNode {
  const states = new Set(sources.map(({ freshness }) => freshness.state));
  if (isOutOfTouch) return <Light colour="bg-blocker">Disconnected</Light>;
  if (states.has('stale')) return <Light colour="bg-warning">Out of date</Light>;
  if (states.has('scanning')) return <Light colour="bg-accent">Scanning</Light>;
  if (sources.some(({ freshness }) => 'isBehind' in freshness))
    return <Light colour="bg-accent motion-safe:animate-pulse">Reading changes</Light>;
  if (states.size === 1 && states.has('live')) return <Light colour="bg-ready">Live</Light>;
  const [oldest = ''] = sources.map(({ readAt }) => readAt).sort();
  return (
    <span>
      Read <Age of={oldest} />
    </span>
  );
}

export function SourceStatus({ sources }: Pick<Summary, 'sources'>): ReactNode {
  const [{ source }, isOutOfTouch] = [useScope(), useIsOutOfTouch()];
  const client = useQueryClient();
  const rescan = useMutation({
    mutationFn: () => getJson(apiUrl('summary', { source, refresh: true })),
    onSettled: () => client.invalidateQueries({ queryKey: ['live'] }),
  });
  const canRescan = sources.some(({ freshness: { state } }) => state !== 'fixed' && state !== 'scanning');
  return (
    <>
      <p className="flex items-center gap-1.5 whitespace-nowrap text-muted">
        {describe(sources, isOutOfTouch)}
      </p>
      {canRescan && (
        <button type="button" className="control" disabled={rescan.isPending} onClick={() => rescan.mutate()}>
          <RefreshCw aria-hidden size={13} className={rescan.isPending ? 'motion-safe:animate-spin' : ''} />
          <span className="max-lg:sr-only">Rescan</span>
        </button>
      )}
    </>
  );
}
