import type { ReactNode } from 'react';
import { useResourceDetail } from '@/components/hooks/use-api';

export function MaskedYaml({ id }: { id: string }): ReactNode {
  const { data, error } = useResourceDetail(id);
  return (
    <section aria-label="YAML" className="space-y-2">
      <h3 className="caption">YAML, masked and shortened: not for applying</h3>
      <pre
        tabIndex={0}
        className="overflow-x-auto rounded-lg border bg-raised p-3 font-mono text-xs leading-5"
      >
        {error?.message ?? data?.yaml ?? 'Loading…'}
      </pre>
    </section>
  );
}
