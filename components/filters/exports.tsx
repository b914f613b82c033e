import type { ReactNode } from 'react';
import { apiUrl } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Downloads } from '@/components/ui/downloads';
import type { ReportFormat } from '@/lib/view/shared';
import { filtersOf, type Parameters } from '@/lib/view/state';

const REPORT_TITLES: Record<Exclude<ReportFormat, 'comment'>, string> = {
  html: 'HTML',
  markdown: 'Markdown',
  csv: 'CSV',
  json: 'JSON',
  sarif: 'SARIF',
  junit: 'JUnit',
  table: 'Text',
};

function useLinks(
  route: string,
  titles: Record<string, string>,
  more: Parameters,
): { title: string; href: string }[] {
  const [view] = useViewState();
  const { target, source } = view;
  return Object.entries(titles).map(([output, title]) => ({
    title,
    href: apiUrl(route, { target, source, ...filtersOf(view), ...more, output }),
  }));
}

/** The findings that pass the filters. */
export function ReportExports({ group }: { group?: string }): ReactNode {
  // The files have no grouping by team.
  const links = useLinks('report', REPORT_TITLES, { group: group === 'team' ? 'namespace' : group });
  return <Downloads label="Export these findings" links={links} />;
}

/** The resources that pass the filters; with every column, unless some are named. */
export function ResourceExports(layout: Partial<Record<'columns' | 'sort' | 'group', string>>): ReactNode {
  const links = useLinks('inventory', { csv: 'CSV', json: 'JSON', table: 'Text' }, layout);
  return <Downloads label="Export these resources" links={links} />;
}
