import { stringify } from 'csv-stringify/sync';
import { failsGate } from '../engine/report/gate';
import { compareFindings } from '../model/finding';
import { describeManagedBy } from '../model/names';
import type { Report } from '../model/report';
import { memoize } from '../model/util/collections';
import { describeSelector } from '../model/waiver';
import { textCell } from './csv-cell';
import { noteWithLink } from './finding-lines';
import { subjectsOf } from './subjects';
import { describeEffect, describeGate } from './words/gate';
import { bySource, describeUpgrade, verdictLine } from './words/summary';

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
  const gate = describeGate(report) ?? [];
  return bySource(report).map(({ source, ...checked }) => ({
    record: 'summary',
    source: source.name,
    verdict: source.verdict,
    subject: describeUpgrade(source),
    message: [verdictLine(checked), gate].flat().join(' '),
    note: source.notices.join(' '),
    ...source.read,
    read_at: source.readAt,
  }));
}

function gapRows({ gaps }: Report): Row[] {
  return gaps.map((gap) => ({ record: 'gap', rule: gap.reason, ...gap }));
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

function findingRows(report: Report): Row[] {
  const { resourceOf } = subjectsOf(report);
  return report.findings.toSorted(compareFindings).map((finding) => {
    const resource = resourceOf(finding);
    // Only the keys that COLUMNS names are written.
    return {
      record: 'finding',
      ...resource,
      ...finding,
      producer: resource?.producer && describeManagedBy(resource.producer),
      ...finding.location,
      note: noteWithLink(finding),
      new: finding.isNew,
      fails_gate: failsGate(finding, report.gate),
      waiver_state: finding.waiver && 'active',
      waiver_expires: finding.waiver?.expires,
      waiver_reason: finding.waiver?.reason,
    };
  });
}

export function formatCsv(report: Report): string {
  // Most cells repeat from row to row.
  const guarded = memoize(textCell);
  return stringify(
    [...summaryRows(report), ...gapRows(report), ...waiverRows(report), ...findingRows(report)],
    {
      header: true,
      columns: [...COLUMNS],
      // Where the separator is a semicolon, a spreadsheet would start a new cell at one.
      quoted_match: /[;\t]/,
      cast: {
        boolean: String,
        string: (value, { column }) =>
          DATE_COLUMNS.includes(column) && ISO_DATE.test(value) ? value : guarded(value),
      },
    },
  );
}
