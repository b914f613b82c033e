import { stringify } from 'csv-stringify/sync';
import { chunk } from 'es-toolkit/array';
import { failsGate } from '../engine/report/gate';
import { compareFindings, type Finding } from '../model/finding';
import { describeManagedBy } from '../model/names';
import type { Report } from '../model/report';
import { memoize } from '../model/util/collections';
import { printable } from '../model/util/words';
import { describeSelector } from '../model/waiver';
import { shareAcrossEnvironments, sourcesOf } from './environments';
import type { Pieces } from './pieces';
import { noteWithLink, subjectsOf } from './subjects';
import { describeEffect } from './words/gate';
import { openingLines } from './words/opening';
import { bySource, describeUpgrade } from './words/summary';

/** With the full-width forms, `#` for the likes of `#N/A`, and the apostrophe, so that the guard can be undone. */
const FORMULA = /^\s*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20#']/;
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

/** Where the separator is a semicolon, a spreadsheet would start a new cell at one. */
export const QUOTING = { quoted_match: /[;\t]/ };
export const ROWS_AT_ONCE = 10;

/** Users' sheets and scripts count on this order: add at the end. */
const COLUMNS = [
  'record',
  'source',
  'verdict',
  'severity',
  'rule',
  'release',
  'impact',
  'group',
  'kind',
  'namespace',
  'name',
  'producer',
  'file',
  'line',
  'subject',
  'path',
  'message',
  'note',
  'evidence',
  'remedy',
  'new',
  'fails_gate',
  'waiver_state',
  'waiver_expires',
  'waiver_reason',
  'files',
  'documents',
  'resources',
  'read_at',
  'id',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string | number | boolean | null>>;

/** These are dates, and may be read as such. */
const DATE_COLUMNS: unknown[] = ['waiver_expires', 'read_at'] satisfies (keyof Row)[];
const ISO_DATE = /^\d{4}-[\d:.TZ-]+$/;

function summaryRows(report: Report): Row[] {
  return bySource(report).map(({ source, ...checked }) => ({
    record: 'summary',
    source: source.name,
    verdict: source.verdict,
    subject: describeUpgrade(source),
    message: openingLines(checked, report).join(' '),
    note: source.notices.join(' '),
    ...source.read,
    read_at: source.readAt,
  }));
}

function waiverRows({ waivers }: Report): Row[] {
  return waivers.map((waiver) => ({
    record: 'waiver',
    rule: waiver.rule,
    subject: describeSelector(waiver),
    message: describeEffect(waiver),
    waiver_state: waiver.state,
    waiver_expires: waiver.expires,
    waiver_reason: waiver.reason,
  }));
}

/** Each value once, for a row that several environments share. */
function joined(values: (string | null)[]): string {
  return [...new Set(values.filter(Boolean))].join(', ');
}

function findingRowOf(report: Report): (finding: Finding) => Row {
  const { resourcesOf } = subjectsOf(report);
  return (finding) => {
    const resources = resourcesOf(finding);
    const [resource] = resources;
    // Only the keys that COLUMNS names are written.
    return {
      record: 'finding',
      ...resource,
      ...finding,
      source: joined(sourcesOf(finding)),
      namespace: joined(resources.map(({ namespace }) => namespace)),
      name: joined(resources.map(({ name }) => name)),
      producer: joined(resources.map(({ producer }) => producer && describeManagedBy(producer))),
      ...finding.location,
      note: noteWithLink(finding),
      new: finding.isNew,
      fails_gate: failsGate(finding, report.gate),
      waiver_state: finding.waiver && 'active',
      waiver_expires: finding.waiver?.expires,
      waiver_reason: finding.waiver?.reason,
    };
  };
}

export function* formatCsv(whole: Report): Pieces {
  const report = shareAcrossEnvironments(whole);
  const gapRows = report.gaps.map((gap): Row => ({
    record: 'gap',
    rule: gap.reason,
    ...gap,
    new: gap.isNew,
    source: joined(sourcesOf(gap)),
  }));
  // Most cells repeat from row to row.
  const guarded = memoize(textCell);
  const linesOf = (rows: Row[], header = false): string =>
    stringify(rows, {
      ...QUOTING,
      header,
      columns: [...COLUMNS],
      cast: {
        boolean: String,
        string: (value, { column }) =>
          DATE_COLUMNS.includes(column) && ISO_DATE.test(value) ? value : guarded(value),
      },
    });
  yield linesOf([...summaryRows(whole), ...gapRows, ...waiverRows(report)], true);
  const rowOf = findingRowOf(report);
  for (const some of chunk(report.findings.toSorted(compareFindings), ROWS_AT_ONCE))
    yield linesOf(some.map(rowOf));
}
