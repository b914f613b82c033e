import { withCommas } from '../util/words';

export const MAX_DEPTH = 100;
export const MAX_ENTRIES = 1_000_000;
export const MAX_DOCUMENTS = 200_000;
export const MAX_LINES = 10_000_000;
const MAX_VALUES = 5_000_000;
const MAX_ALIAS_MEGABYTES = 32;
// Without a ratio, a folder of small files could stand for any amount of work.
const MAX_ALIAS_RATIO = 100;

/** What a value weighs in an alias, apart from its text. */
export const BYTES_PER_VALUE = 20;

/** What is left for a file, over all its documents and the documents in its strings. */
export interface Budget {
  values: number;
  aliasBytes: number;
}

export function budgetFor({ length }: string): Budget {
  return {
    values: MAX_VALUES,
    aliasBytes: Math.min(MAX_ALIAS_RATIO * length, MAX_ALIAS_MEGABYTES * 2 ** 20),
  };
}

export const PAST_LIMIT = {
  depth: `it is nested deeper than the limit of ${MAX_DEPTH}`,
  entries: `a list or map has more than the limit of ${withCommas(MAX_ENTRIES)} keys and values`,
  documents: `the file has more than the limit of ${withCommas(MAX_DOCUMENTS)} documents`,
  lines: `the file has more than the limit of ${withCommas(MAX_LINES)} lines`,
  values: `the file has more than the limit of ${withCommas(MAX_VALUES)} values`,
  aliases: `the file's aliases expand past the limit of ${MAX_ALIAS_RATIO} times its size, or ${MAX_ALIAS_MEGABYTES} MB`,
};
