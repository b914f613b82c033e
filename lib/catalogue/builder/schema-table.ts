import { mapChildren, type Schema, type SchemaOf } from '../../model/schema';

export interface SchemaTable {
  rows: SchemaOf<number>[];
  /** The row of a schema; equal subtrees share one. */
  rowOf: (schema: Schema) => number;
}

export function createSchemaTable(): SchemaTable {
  const rows: SchemaOf<number>[] = [];
  const rowsByText = new Map<string, number>();

  function rowOf(schema: Schema): number {
    const stored = mapChildren(schema, rowOf);
    const text = JSON.stringify(stored);
    const row = rowsByText.get(text) ?? rows.push(stored) - 1;
    rowsByText.set(text, row);
    return row;
  }
  return { rows, rowOf };
}
