'use client';

import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useSourceNoun } from '@/components/hooks/use-session';
import { Pending } from '@/components/ui/placeholder';
import type { FleetRow } from '@/lib/view/types';
import { ClusterRow, headingsOf } from './cluster-row';

export function FleetPage(): ReactNode {
  const { data, error, refetch } = useApi<{ sources: FleetRow[] }>('fleet', { source: '' });
  const isRepository = useSourceNoun() === 'environment';
  if (!data) return <Pending what="The fleet" error={error} onRetry={refetch} />;
  return (
    <div tabIndex={0} className="min-h-0 flex-1 overflow-auto">
      <table aria-label="Fleet" className="w-full text-left max-md:block">
        <thead className="sticky top-0 bg-raised max-md:hidden">
          <tr className="border-b">
            {headingsOf(isRepository).map((heading) => (
              <th key={heading} scope="col" className="caption px-4 py-2.5 whitespace-nowrap">
                {heading}
              </th>
            ))}
          </tr>
        </thead>

        {data.sources.map((row) => (
          <ClusterRow key={row.name} row={row} isRepository={isRepository} />
        ))}
      </table>
    </div>
  );
}
