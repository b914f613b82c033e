import { isDeepStrictEqual } from 'node:util';
import { compareText } from '../../../model/util/collections';
import type { ApiError } from '../api-error';
import type { ListResult } from '../list';

/** The key is `namespace/name`, by which the API server orders a list. */
export type Entry<Row> = [key: string, row: Row];

/** Each method that writes tells whether it changed anything. */
export interface Rows<Row> {
  result: () => ListResult<Row>;
  replace: (entries: Entry<Row>[], error: ApiError | null) => boolean;
  put: (entry: Entry<Row>) => boolean;
  remove: (key: string) => boolean;
  /** The rows stay, but are no longer all. */
  cutShort: (error: ApiError) => void;
}

/** What a list would answer now. A row that reads as before stays the same object. */
export function createRows<Row>(): Rows<Row> {
  const byKey = new Map<string, Row>();
  let error: ApiError | null = null;
  let sortedKeys: string[] | null = null;
  let rows: Row[] | null = null;

  function put([key, row]: Entry<Row>): boolean {
    if (!byKey.has(key)) sortedKeys = null;
    else if (isDeepStrictEqual(byKey.get(key), row)) return false;
    byKey.set(key, row);
    rows = null;
    return true;
  }

  function remove(key: string): boolean {
    if (!byKey.delete(key)) return false;
    sortedKeys = rows = null;
    return true;
  }

  return {
    put,
    remove,
    cutShort: (cause) => void (error = cause),
    replace(entries, newError) {
      let isChanged = newError?.message !== error?.message;
      error = newError;
      const listed = new Set(entries.map(([key]) => key));
      for (const key of byKey.keys()) if (!listed.has(key) && remove(key)) isChanged = true;
      for (const entry of entries) if (put(entry)) isChanged = true;
      return isChanged;
    },
    result() {
      sortedKeys ??= [...byKey.keys()].sort(compareText);
      rows ??= sortedKeys.map((key) => byKey.get(key) as Row);
      return { rows, error };
    },
  };
}
