import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { FoldButton } from '@/components/ui/fold-button';
import { SearchBox } from '@/components/ui/search-box';
import { Segmented } from '@/components/ui/segmented';
import { Select, type SelectOption } from '@/components/ui/select';
import { SEVERITY_OPTIONS } from '@/components/ui/severity';
import { ABSENT, refilter, type Filters } from '@/lib/view/state';
import { ruleTitle } from '@/lib/view/titles';
import type { Facets } from '@/lib/view/types';

const LAYOUTS: SelectOption[] = [
  ['', 'Tree'],
  ['table', 'Table'],
];

const HEALTH_OPTIONS: SelectOption[] = [
  ['ready', 'Healthy'],
  ['unready', 'Not healthy'],
];

/** Other pages link here with these; they have no control but the one that clears them. */
const LINKED_FILTERS = ['release', 'path', 'version'] as const;

function optionsOf(facet: Facets['kind'] | undefined): SelectOption[] {
  return (facet?.items ?? []).map(({ value }) => [value, value.replace(/\.azure\.com$/, '')]);
}

export function Toolbar(): ReactNode {
  const [view, updateView] = useViewState();
  const { data: facets } = useApi<Facets>('facets');
  const selects: [keyof Filters, string, SelectOption[]][] = [
    ['severity', 'Severity', [...SEVERITY_OPTIONS, ['none', 'No findings']]],
    ['rule', 'Rule', optionsOf(facets?.rule).map(([rule]) => [rule, ruleTitle(rule)])],
    ['health', 'Health', HEALTH_OPTIONS],
    ['namespace', 'Namespace', optionsOf(facets?.namespace)],
    ['kind', 'Kind', optionsOf(facets?.kind)],
    ['producer', 'Managed by', optionsOf(facets?.producer)],
  ];
  return (
    <div role="search" className="toolbar">
      <Segmented label="Layout" name="layout" options={LAYOUTS} />
      <FoldButton isDisabled={view.layout === 'table'} />
      <SearchBox hint="Search names, kinds, versions, ARM IDs, rules" />
      <div className="flex flex-wrap gap-2">
        {selects.map(([name, label, options]) => (
          <Select
            key={name}
            label={label}
            value={view[name]}
            options={[['', view[name] ? `${label}: any` : label], ...options]}
            onChange={(value) => updateView(refilter({ [name]: value }))}
            className={`max-w-40 field-sizing-content ${view[name] ? 'border-accent text-accent' : ''}`}
          />
        ))}
      </div>
      {LINKED_FILTERS.filter((name) => view[name]).map((name) => (
        <button
          key={name}
          type="button"
          aria-label={`Clear the ${name} filter`}
          className="control max-w-72 border-accent text-accent"
          onClick={() => updateView(refilter({ [name]: '' }))}
        >
          <span className="truncate">{view[name] === ABSENT ? `No ${name}` : view[name]}</span>
          <X aria-hidden size={13} className="shrink-0" />
        </button>
      ))}
    </div>
  );
}
