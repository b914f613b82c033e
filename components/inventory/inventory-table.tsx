import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Prose } from '@/components/ui/prose';
import { COLUMNS, count, groupBy, UNKNOWN, type Cell, type Column } from '@/lib/view/shared';
import type { InventoryLine, InventoryPage } from '@/lib/view/types';

// The name stays in view while the rest scrolls sideways.
const NAME_CELL = 'sticky left-0 max-w-44 pl-4 sm:max-w-80';

function Heading({ column }: { column: Column }): ReactNode {
  const [{ sort }, updateView] = useViewState();
  const order = ({ [column]: 'ascending', [`-${column}`]: 'descending' } as const)[sort];
  const Arrow = order === 'ascending' ? ArrowUp : ArrowDown;
  return (
    <th scope="col" aria-sort={order} className={`bg-raised px-2 ${column === 'name' ? NAME_CELL : ''}`}>
      <button
        type="button"
        title={COLUMNS[column].description}
        className="caption flex h-8 items-center gap-1 hover:text-ink"
        onClick={() => updateView({ sort: sort === column ? `-${column}` : column, offset: '' })}
      >
        {COLUMNS[column].title}
        {order && <Arrow aria-hidden size={12} />}
      </button>
    </th>
  );
}

function Value({ cell: { value, detail, note } }: { cell: Cell }): ReactNode {
  return (
    <td title={note} className={`px-2 ${value === null || value === UNKNOWN ? 'text-muted' : ''}`}>
      {value ?? '–'}
      {detail && <span className="text-muted"> ({detail})</span>}
    </td>
  );
}

function Line({ line: { id, name, cells } }: { line: InventoryLine }): ReactNode {
  const [{ selected }, updateView] = useViewState();
  return (
    <tr
      className={`h-7 border-b border-line/60 hover:bg-raised ${selected === id ? 'bg-raised' : 'bg-page'}`}
    >
      <th scope="row" className={`bg-inherit pr-2 font-normal ${NAME_CELL}`}>
        <button
          type="button"
          title={name}
          className="block max-w-full truncate leading-6 text-accent hover:underline"
          onClick={() => updateView({ selected: id })}
        >
          {name}
        </button>
      </th>
      {cells.slice(1).map((cell, index) => (
        <Value key={index} cell={cell} />
      ))}
    </tr>
  );
}

/** What the cells with one note have in common. Their values may name different namespaces. */
function commonWords(cells: [Cell, ...Cell[]]): string | null | undefined {
  const [first] = cells;
  if (cells.some(({ value }) => value === UNKNOWN)) return UNKNOWN;
  return cells.every(({ value }) => value === first.value) ? first.value : first.detail;
}

export function InventoryTable({ page: { columns, items } }: { page: InventoryPage }): ReactNode {
  const notes = groupBy(
    items.flatMap(({ cells }) =>
      columns.flatMap((column, at) => (cells[at]?.note ? { column, ...cells[at] } : [])),
    ),
    ({ note }) => note,
  );
  return (
    <>
      <table aria-label="Inventory" className="w-full text-left whitespace-nowrap">
        <thead className="sticky top-0 z-10">
          <tr>
            {columns.map((column) => (
              <Heading key={column} column={column} />
            ))}
          </tr>
        </thead>
        {[...groupBy(items, ({ group }) => group?.value).values()].map((lines) => {
          const [{ id, group }] = lines;
          return (
            <tbody key={id}>
              {group && (
                <tr className="h-8 border-y bg-raised">
                  <th scope="rowgroup" colSpan={columns.length}>
                    <span className="sticky left-0 px-4 font-semibold">
                      {group.value ?? 'none'}{' '}
                      <span className="font-normal text-muted">{count(group.resources, 'resource')}</span>
                    </span>
                  </th>
                </tr>
              )}
              {lines.map((line) => (
                <Line key={line.id} line={line} />
              ))}
            </tbody>
          );
        })}
      </table>
      <div className="sticky left-0 space-y-1 p-4 text-xs wrap-anywhere text-muted empty:hidden">
        {[...notes].map(([note, own]) => (
          <p key={note}>
            <span className="font-medium text-ink">
              {[...new Set(own.map(({ column }) => COLUMNS[column].title))].join(', ')}: {commonWords(own)}.
            </span>{' '}
            <Prose text={note ?? ''} />
          </p>
        ))}
      </div>
    </>
  );
}
