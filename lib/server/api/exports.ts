import { REPORT_FORMATS, type ReportFormat } from '../../output';
import type { Call } from './route';

export function download(content: string, name: string, format: ReportFormat): Response {
  const { extension, mediaType } = REPORT_FORMATS[format];
  return new Response(content, {
    headers: {
      'Content-Type': `${mediaType}; charset=utf-8`,
      'Content-Disposition': `attachment; filename="aso-ready-${name}.${extension}"`,
    },
  });
}

export function logExport(
  what: string,
  { target, source, output = 'json' }: Partial<Record<'target' | 'source' | 'output', string>>,
  { viewer, services }: Call,
): void {
  services.log('export', { user: viewer?.name ?? null, what, format: output, target, source });
}
