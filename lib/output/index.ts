import type { Report } from '../model/report';
import { formatCsv } from './csv';
import { formatHtml } from './html';
import { formatJsonReport } from './json';
import { formatJunit } from './junit';
import { formatComment, formatMarkdown } from './markdown';
import type { Pieces } from './pieces';
import { formatSarif } from './sarif';
import { formatTable, type TableOptions } from './table';

interface Format {
  write: (report: Report, options: TableOptions) => Pieces;
  extension: string;
  mediaType: string;
}

/** The first is the command's default. */
export const REPORT_FORMATS = {
  table: {
    write: (report: Report, options: TableOptions) => [formatTable(report, options)],
    extension: 'txt',
    mediaType: 'text/plain',
  },
  json: { write: formatJsonReport, extension: 'json', mediaType: 'application/json' },
  markdown: { write: formatMarkdown, extension: 'md', mediaType: 'text/markdown' },
  comment: { write: formatComment, extension: 'md', mediaType: 'text/markdown' },
  csv: { write: formatCsv, extension: 'csv', mediaType: 'text/csv' },
  sarif: { write: formatSarif, extension: 'sarif', mediaType: 'application/sarif+json' },
  junit: { write: formatJunit, extension: 'xml', mediaType: 'application/xml' },
  html: { write: formatHtml, extension: 'html', mediaType: 'text/html' },
} satisfies Record<string, Format>;

export type ReportFormat = keyof typeof REPORT_FORMATS;
