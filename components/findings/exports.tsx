import type { ReactNode } from 'react';
import { apiUrl } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Downloads } from '@/components/ui/downloads';
import type { ReportFormat } from '@/lib/view/shared';

const TITLES: Record<Exclude<ReportFormat, 'comment'>, string> = {
  html: 'HTML',
  markdown: 'Markdown',
  csv: 'CSV',
  json: 'JSON',
  sarif: 'SARIF',
  junit: 'JUnit',
  table: 'Text',
};

/** Always the whole report, whatever the page is filtered to. */
export function Exports(): ReactNode {
  const [{ target, source, group }] = useViewState();
  const links = Object.entries(TITLES).map(([output, title]) => ({
    title,
    href: apiUrl('report', { target, source, output, group }),
  }));
  return <Downloads label="Export the report" links={links} />;
}
