import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { UpdateView } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';
import type { ReportResource } from '@/lib/report/types';
import { filterChoices } from '@/lib/view/filter-choices';
import { refilter, type Filters, type ViewState } from '@/lib/view/state';
import { SearchBox } from './search-box';

interface Props {
  resources: ReportResource[];
  view: ViewState;
  updateView: UpdateView;
}

export function Toolbar({ resources, view, updateView }: Props): ReactNode {
  const choices = useMemo(() => filterChoices(resources), [resources]);
  const selects: [keyof Filters, string, SelectOption[]][] = [
    ['severity', 'Severity', choices.severity],
    ['health', 'Health', choices.health],
    ['namespace', 'Namespace', choices.namespace],
    ['kind', 'Kind', choices.kind],
  ];
  const FoldIcon = view.collapsed ? ChevronsUpDown : ChevronsDownUp;
  return (
    <div role="search" className="flex shrink-0 flex-wrap gap-2 border-b px-4 py-2">
      <SearchBox value={view.q} onChange={(q) => updateView(refilter({ q }), 'replace')} />
      {selects
        .filter(([name, , options]) => options.length > 1 || view[name] !== '')
        .map(([name, label, options]) => (
          <Select
            key={name}
            label={label}
            value={view[name]}
            options={options}
            onChange={(value) => updateView(refilter({ [name]: value }))}
            className={`max-w-40 ${view[name] ? 'border-accent text-accent' : ''}`}
          />
        ))}
      <button
        type="button"
        className="control"
        onClick={() => updateView({ collapsed: !view.collapsed, toggled: [] })}
      >
        <FoldIcon aria-hidden size={14} />
        {view.collapsed ? 'Expand all' : 'Collapse all'}
      </button>
    </div>
  );
}
