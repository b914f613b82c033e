import { mapChildren, type Schema, type SchemaOf } from '../../model/schema';
import { memoize } from '../../model/util/collections';

export interface SchemaTable {
  rows: SchemaOf<number>[];
  /** The row of a schema; equal subtrees share one. */
  rowOf: (schema: Schema) => number;
}

export function createSchemaTable(): SchemaTable {
  const rows: SchemaOf<number>[] = [];
  const rowOfText = memoize((text: string) => rows.push(JSON.parse(text) as SchemaOf<number>) - 1);
  const rowOf = (schema: Schema): number => rowOfText(JSON.stringify(mapChildren(schema, rowOf)));
  return { rows, rowOf };
}
