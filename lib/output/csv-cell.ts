import { printable } from '../model/util/words';

/** With the full-width forms, `#` for the likes of `#N/A`, and the apostrophe, so that the guard can be undone. */
const FORMULA = /^\s*[=+\-@＝＋－＠#']/;
const BOOLEAN = /^\s*(true|false)\s*$/i;
const WORD_OF_A_NUMBER_OR_DATE =
  /^([etz]|[ap]m?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)$/i;

/** `1e5`, `007`, `2024-01-01` and `mar-1` are fine names, which a spreadsheet would turn into something else. */
function looksLikeValue(cell: string): boolean {
  const words = cell.match(/\p{L}+/gu) ?? [];
  return (
    BOOLEAN.test(cell) || (/\d/.test(cell) && words.every((word) => WORD_OF_A_NUMBER_OR_DATE.test(word)))
  );
}

/** Quotes do not keep a cell from being evaluated; a leading apostrophe does. */
export function textCell(words: string): string {
  const cell = words.split('\n').map(printable).join('\n');
  return FORMULA.test(cell) || looksLikeValue(cell) ? `'${cell}` : cell;
}
