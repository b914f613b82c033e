import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Select, type SelectOption } from '@/components/ui/select';
import type { Report } from '@/lib/report/types';

interface Props {
  report: Report;
  onChange: (target: string) => void;
}

export function UpgradePicker({ report: { sources, releases }, onChange }: Props): ReactNode {
  const operators = sources.flatMap((source) => source.operators);
  const absent = sources.every(({ type }) => type === 'manifests') ? 'not given' : 'unknown';
  const installed = new Set(operators.map((operator) => operator.installed ?? absent));
  const targets = new Set(operators.map(({ target }) => target));
  const options = releases
    .toReversed()
    .map(({ version, hasSchemas }): SelectOption => [
      version,
      hasSchemas ? version : `${version} (notes only)`,
    ]);

  return (
    <section aria-label="Upgrade" className="flex items-end gap-3">
      <div title={operators.flatMap(({ evidence }) => evidence ?? []).join('\n')}>
        <p className="caption">Installed</p>
        <p className="flex h-8 items-center text-sm font-semibold">{[...installed].join(', ')}</p>
      </div>
      <ArrowRight aria-hidden size={16} className="mb-2 text-muted" />
      <div>
        <p className="caption">Target</p>
        <Select
          label="Target release"
          value={[...targets].join(', ')}
          options={options}
          onChange={onChange}
          className="font-semibold"
        />
      </div>
    </section>
  );
}
