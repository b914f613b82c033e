import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useSourceNoun } from '@/components/hooks/use-session';
import { useHref, usePage, useViewState } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';

export function SourceSelect({ names }: { names: string[] }): ReactNode {
  const [{ source }] = useViewState();
  const [router, page, hrefOf] = [useRouter(), usePage(), useHref()];
  const noun = useSourceNoun();
  if (names.length < 2)
    return (
      <span className="truncate text-muted max-md:min-w-0 max-md:flex-1 max-md:text-right">{names[0]}</span>
    );
  return (
    <Select
      label={noun === 'cluster' ? 'Cluster' : 'Environment'}
      value={source}
      options={[['', `All ${names.length} ${noun}s`], ...names.map((name): SelectOption => [name, name])]}
      // Filters and selections are of one cluster, so they stay behind.
      onChange={(name) => router.push(hrefOf(page === '/fleet' && name ? '/' : page, { source: name }))}
      className="w-44 min-w-20 max-md:flex-1"
    />
  );
}
