import { markup, onLines, type Content, type Markup } from './markup';

/** A fact without a value is left out. */
export function facts(entries: [label: string, value: Content][]): Markup {
  const known = entries.filter(([, value]) => value);
  return markup`<dl>${known.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

export function list(items: Content[]): Markup | null {
  return items.length > 0 ? markup`<ul>${onLines(items.map((item) => markup`<li>${item}</li>`))}</ul>` : null;
}

/** A column that is empty in every row is left out. */
export function table(headings: string[], rows: Content[][]): Markup {
  if (rows.length === 0) return markup`<p class="muted">None.</p>`;
  const isUsed = headings.map((_, column) => rows.some((row) => row[column]));
  const head = headings.map((heading, column) => isUsed[column] && markup`<th scope="col">${heading}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, column) => isUsed[column] && markup`<td>${cell}</td>`)}</tr>`,
  );
  return markup`<table><thead><tr>${head}</tr></thead><tbody>\n${onLines(body)}\n</tbody></table>`;
}

/** A verdict, severity or state: the word, in its colour. */
export function status(word: string, colour = word): Markup {
  return markup`<b class="${colour}">${word}</b>`;
}
