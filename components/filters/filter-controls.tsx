import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi, useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { SearchBox } from '@/components/ui/search-box';
import { Select, type SelectOption } from '@/components/ui/select';
import { SEVERITY_OPTIONS } from '@/components/ui/severity';
import { COLUMNS, type Column } from '@/lib/view/shared';
import { ABSENT, joinWhere, refilter, splitWhere, type Filters } from '@/lib/view/state';
import { ruleTitle } from '@/lib/view/titles';
import type { Facets } from '@/lib/view/types';

const HEALTH_OPTIONS: SelectOption[] = [
  ['ready', 'Healthy'],
  ['unready', 'Not healthy'],
];

/** Other pages link here with these; they have no control but the one that clears them. */
const LINKED_FILTERS = ['release', 'path', 'version'] as const;

export const OPERATOR_WORDS: Record<string, string> = { '=': 'is', '!=': 'is not', '~': 'contains' };

function optionsOf(facet: Facets['kind'] | undefined): SelectOption[] {
  return (facet?.items ?? []).map(({ value }) => [value, value.replace(/\.azure\.com$/, '')]);
}

/** `Region is westeurope or none`. */
function conditionInWords(condition: string): string {
  const [, column = '', operator = '', values = ''] = /^(\w+)(!=|=|~)(.*)$/.exec(condition) ?? [];
  if (!Object.hasOwn(COLUMNS, column)) return condition;
  const listed = values.split(',').map((value) => (value === ABSENT ? 'none' : value));
  return `${COLUMNS[column as Column].title} ${OPERATOR_WORDS[operator]} ${listed.join(' or ')}`;
}

function Chip({ text, name, change }: { text: string; name: string; change: Partial<Filters> }): ReactNode {
  const [, updateView] = useViewState();
  return (
    <button
      type="button"
      aria-label={`Clear the ${name} filter`}
      title={text}
      className="control max-w-full border-accent text-accent sm:max-w-96"
      onClick={() => updateView(refilter(change))}
    >
      <span className="truncate">{text}</span>
      <X aria-hidden size={13} className="shrink-0" />
    </button>
  );
}

/** The one set of filters, which the tree, the overview, the inventory and the findings share with their exports. */
export function FilterControls(): ReactNode {
  const [view, updateView] = useViewState();
  const { data: facets } = useApi<Facets>('facets');
  // Without a label, a team is a namespace.
  const hasTeams = Boolean(useSummary().data?.teamLabel || view.team);
  const conditions = splitWhere(view.where);
  const selects: [keyof Filters, string, SelectOption[]][] = [
    ['severity', 'Severity', [...SEVERITY_OPTIONS, ['none', 'No findings']]],
    ['rule', 'Rule', optionsOf(facets?.rule).map(([rule]) => [rule, ruleTitle(rule)])],
    ['health', 'Health', HEALTH_OPTIONS],
    ['team', 'Team', optionsOf(facets?.team)],
    ['namespace', 'Namespace', optionsOf(facets?.namespace)],
    ['kind', 'Kind', optionsOf(facets?.kind)],
    ['producer', 'Managed by', optionsOf(facets?.producer)],
  ];
  return (
    <>
      <SearchBox hint="Search names, kinds, versions, ARM IDs, rules" />
      <div className="flex flex-wrap gap-2">
        {selects
          .filter(([name]) => name !== 'team' || hasTeams)
          .map(([name, label, options]) => (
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
        <Chip
          key={name}
          name={name}
          text={view[name] === ABSENT ? `No ${name}` : view[name]}
          change={{ [name]: '' }}
        />
      ))}
      {conditions.map((condition) => (
        <Chip
          key={condition}
          name={conditionInWords(condition)}
          text={conditionInWords(condition)}
          change={{ where: joinWhere(conditions.filter((other) => other !== condition)) }}
        />
      ))}
    </>
  );
}
