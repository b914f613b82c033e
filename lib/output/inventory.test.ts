import { expect, it } from 'vitest';
import { UNKNOWN, type Cell, type InventoryRow } from '../model/columns';
import { INVENTORY_FORMATS } from './inventory';
import { textOf } from './pieces';

const note = 'Not every namespace was read.';
const takenBy = (value: string): Cell => ({ value, detail: 'and perhaps others', note });

it.each([
  ['bank (and perhaps others)', [takenBy('bank'), takenBy('bank')]],
  ['and perhaps others', [takenBy('bank'), takenBy('shop'), takenBy('bank')]],
  [UNKNOWN, [takenBy('bank'), { value: UNKNOWN, note }, takenBy('shop')]],
])('heads a note with what all its cells say: %s', (heading, cells) => {
  const rows = cells.map((alsoDeletedWith) => ({ id: '', cells: { alsoDeletedWith } }) as InventoryRow);
  const text = textOf(
    INVENTORY_FORMATS.json(
      { sources: [], gaps: [], rows },
      { columns: ['alsoDeletedWith'], where: [], sort: [], groupBy: [] },
    ),
  );
  expect(JSON.parse(text).notes).toMatchObject([{ value: heading, resources: cells.length }]);
});
