import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { actionForKey } from '@/lib/view/keyboard';
import { toggleBranch } from '@/lib/view/state';
import type { Row, Rows } from '@/lib/view/types';
import { ROW_HEIGHT, rowElementId } from './columns';
import { HeadingRow } from './heading-row';
import { PendingRow, TreeRow } from './tree-row';
import type { RowSlice } from './use-rows';

const OVERSCAN_ROWS = 10;

interface Props {
  rows: Rows;
  slice: RowSlice;
  showsFiles: boolean;
}

export function TreeGrid({ rows: { items, offset, total }, slice, showsFiles }: Props): ReactNode {
  const [view, updateView] = useViewState();
  const isTable = view.layout === 'table';
  const showsSource = (useSummary().data?.sources.length ?? 0) > 1;
  const scroller = useRef<HTMLDivElement>(null);
  const rowAt = (index: number): Row | undefined => items[index - offset];
  const indexOf = (id?: string): number | null => {
    const index = items.findIndex((row) => row.id === id);
    return index < 0 ? null : offset + index;
  };
  // By id where it can, so that the cursor stays on its resource while others come and go.
  const [cursor, setCursor] = useState<{ index: number; id?: string }>({ index: 0 });
  const active = indexOf(cursor.id) ?? Math.min(cursor.index, total - 1);

  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: OVERSCAN_ROWS,
    // The heading is the first ROW_HEIGHT of the scroller, and sticks to its top.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    onChange: ({ range }) => slice.showFrom(range?.startIndex ?? 0),
  });

  function moveTo(index: number): void {
    setCursor({ index, id: rowAt(index)?.id });
    virtualizer.scrollToIndex(index);
  }

  const restart = useEffectEvent(() => moveTo(0));
  useEffect(() => restart(), [slice.listKey]);

  // The address follows a click late, by when the keyboard may have moved on.
  const selectedHere = useRef('');
  function select(index: number, id: string): void {
    selectedHere.current = id;
    setCursor({ index, id });
    updateView({ selected: id });
  }

  const reveal = useEffectEvent(async (id: string) => {
    const isFromElsewhere = id !== '' && id !== selectedHere.current;
    selectedHere.current = '';
    const index = isFromElsewhere ? (indexOf(id) ?? (await slice.locate(id))) : null;
    if (index !== null) moveTo(index);
  });
  useEffect(() => void reveal(view.selected), [view.selected]);

  const toggle = (id: string): void => updateView(toggleBranch(view, id), 'replace');

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || event.target !== scroller.current) return;
    const row = rowAt(active);
    const pageRows = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1;
    const action = actionForKey(event.key, { active, row, total, pageRows });
    if (!action) return;
    event.preventDefault();
    if (typeof action === 'object') moveTo(action.moveTo);
    else if (row && action === 'toggle') toggle(row.id);
    else if (row) select(active, row.id);
  }

  const drawn = virtualizer.getVirtualItems();
  return (
    <div
      ref={scroller}
      role={isTable ? 'grid' : 'treegrid'}
      aria-label={isTable ? 'Resources' : 'Resources under their owners'}
      aria-busy={slice.query.isPlaceholderData}
      aria-rowcount={total + 1}
      aria-activedescendant={drawn.some(({ index }) => index === active) ? rowElementId(active) : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group/grid @container min-h-0 flex-1 overflow-auto outline-none"
    >
      <div role="rowgroup" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        <HeadingRow isTable={isTable} showsFiles={showsFiles} />
        {drawn.map(({ index, start }) => {
          const row = rowAt(index);
          if (!row) return <PendingRow key={index} index={index} top={start} />;
          return (
            <TreeRow
              key={row.id}
              row={row}
              index={index}
              top={start}
              isTable={isTable}
              showsSource={showsSource}
              showsNamespace={row.parentAt === null || rowAt(row.parentAt)?.namespace !== row.namespace}
              isSelected={row.id === view.selected}
              isActive={index === active}
              onSelect={() => select(index, row.id)}
              onToggle={() => toggle(row.id)}
            />
          );
        })}
      </div>
    </div>
  );
}
