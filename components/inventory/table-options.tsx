import { useState, type ReactNode } from 'react';
import { OPERATOR_WORDS } from '@/components/filters/filter-controls';
import { useViewState } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';
import { COLUMN_KEYS, COLUMNS, type Column } from '@/lib/view/shared';
import { ABSENT, joinWhere, refilter, splitWhere } from '@/lib/view/state';

const COLUMN_OPTIONS = COLUMN_KEYS.map((column): SelectOption => [column, COLUMNS[column].title]);

function ColumnChoice({ shown }: { shown: Column[] }): ReactNode {
  const [view, updateView] = useViewState();
  // The address is ahead of the answer.
  const chosen = view.columns ? view.columns.split(',') : shown;
  const toggle = (column: Column): string[] =>
    chosen.includes(column) ? chosen.filter((other) => other !== column) : [...chosen, column];
  return (
    <div
      role="group"
      aria-label="Columns"
      className="grid basis-full grid-cols-[repeat(auto-fill,minmax(10rem,1fr))]"
    >
      {COLUMN_KEYS.filter((column) => column !== 'name').map((column) => (
        <label key={column} title={COLUMNS[column].description} className="flex h-6 items-center gap-2">
          <input
            type="checkbox"
            checked={chosen.includes(column)}
            onChange={() => updateView({ columns: toggle(column).join() }, 'replace')}
          />
          {COLUMNS[column].title}
        </label>
      ))}
    </div>
  );
}

function ConditionForm(): ReactNode {
  const [{ where }, updateView] = useViewState();
  const [column, setColumn] = useState('region');
  const [operator, setOperator] = useState('=');
  const [value, setValue] = useState('');
  return (
    <form
      aria-label="Filter by a column"
      className="flex basis-full flex-wrap gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const condition = `${column}${operator}${value.trim() || ABSENT}`;
        updateView(refilter({ where: joinWhere([...splitWhere(where), condition]) }));
        setValue('');
      }}
    >
      <Select label="Column" value={column} options={COLUMN_OPTIONS} onChange={setColumn} />
      <Select
        label="Comparison"
        value={operator}
        options={Object.entries(OPERATOR_WORDS)}
        onChange={setOperator}
      />
      <input
        aria-label="Value"
        placeholder="A value, or several with commas"
        value={value}
        onChange={(event) => setValue(event.target.value)}
        className="control w-60 placeholder:text-muted"
      />
      <button type="submit" className="control">
        Add the filter
      </button>
    </form>
  );
}

export function TableOptions({ columns }: { columns: Column[] }): ReactNode {
  const [{ group }, updateView] = useViewState();
  const [open, setOpen] = useState<string | null>(null);
  const parts = { Columns: <ColumnChoice shown={columns} />, 'Filter by a column': <ConditionForm /> };
  return (
    <>
      <Select
        label="Group by"
        value={group}
        options={[
          ['', 'No groups'],
          ...COLUMN_OPTIONS.map(([column, title]): SelectOption => [column, `By: ${title}`]),
        ]}
        onChange={(value) => updateView({ group: value, offset: '' })}
        className="max-w-40 field-sizing-content lg:ml-auto"
      />
      {Object.keys(parts).map((name) => (
        <button
          key={name}
          type="button"
          aria-expanded={open === name}
          className="control aria-expanded:border-accent aria-expanded:text-accent"
          onClick={() => setOpen(open === name ? null : name)}
        >
          {name}
        </button>
      ))}
      {Object.entries(parts).find(([name]) => name === open)?.[1]}
    </>
  );
}
