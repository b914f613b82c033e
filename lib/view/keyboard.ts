import type { Row } from './types';

type TreeAction = { moveTo: number } | 'toggle' | 'select';

interface Cursor {
  active: number;
  /** Absent while its page is being loaded. */
  row: Pick<Row, 'isOpen' | 'parentAt'> | undefined;
  total: number;
  pageRows: number;
}

/** What a key does on the active row of a tree grid. */
export function actionForKey(key: string, { active, row, total, pageRows }: Cursor): TreeAction | undefined {
  const moveTo = (index: number): TreeAction => ({ moveTo: Math.max(0, Math.min(index, total - 1)) });
  const actions: Record<string, TreeAction> = {
    ArrowDown: moveTo(active + 1),
    ArrowUp: moveTo(active - 1),
    PageDown: moveTo(active + pageRows),
    PageUp: moveTo(active - pageRows),
    Home: moveTo(0),
    End: moveTo(total - 1),
    ArrowRight: row?.isOpen === false ? 'toggle' : moveTo(row?.isOpen ? active + 1 : active),
    ArrowLeft: row?.isOpen ? 'toggle' : moveTo(row?.parentAt ?? active),
    Enter: 'select',
    ' ': 'select',
  };
  return actions[key];
}
