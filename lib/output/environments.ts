import { MANIFESTS_SOURCE } from '../model/inventory';
import type { Report, ReportGap, ReportSource } from '../model/report';
import { unreadGap } from '../model/unread-source';
import { groupBy, remember } from '../model/util/collections';
import { shareFindings, type SharedFinding } from './shared-findings';

const EXCEPTIONS_SHOWN = 3;

export type SharedGap = ReportGap & { copies?: ReportGap[] };

/** A report as people read it. */
export type SharedReport = Omit<Report, 'findings' | 'gaps'> & {
  findings: SharedFinding[];
  gaps: SharedGap[];
};

type Sources = { sources: Pick<ReportSource, 'name' | 'type'>[] };

export function hasEnvironments({ sources }: Sources): boolean {
  return sources.length > 1 && sources.every(({ type }) => type === 'manifests');
}

export function sourcesOf(item: { source: string; copies?: { source: string }[] }): string[] {
  return (item.copies ?? [item]).map(({ source }) => source);
}

// Asked for by every finding.
const rootsIn = remember((sources: Sources['sources']) => {
  const roots = sources.map(({ name }) => name).filter((name) => name !== MANIFESTS_SOURCE);
  // `clusters/` before every name says nothing.
  const folder = /^(?:[^/ ]+\/)+/.exec(roots[0] ?? '')?.[0] ?? '';
  const isShort = roots.length > EXCEPTIONS_SHOWN && roots.every((name) => name.startsWith(folder));
  return { roots, folder, isShort };
});

/** `dev, prod`, `all 16 environments` or `all environments but dev`. Empty where there is only one source. */
export function describeSources(names: string[], report: Sources): string {
  if (report.sources.length < 2) return '';
  const { roots, folder, isShort } = rootsIn(report.sources);
  const list = (some: string[]): string =>
    some.map((name) => (isShort && name.startsWith(folder) ? name.slice(folder.length) : name)).join(', ');
  if (names.length < roots.length - EXCEPTIONS_SHOWN) return list(names);
  const named = new Set(names);
  const others = roots.filter((name) => !named.has(name));
  const isMost = others.length <= EXCEPTIONS_SHOWN && roots.length - others.length > EXCEPTIONS_SHOWN;
  if (!isMost) return list(names);
  const all = others.length > 0 ? `all environments but ${list(others)}` : `all ${roots.length} environments`;
  return names.includes(MANIFESTS_SOURCE) ? `${MANIFESTS_SOURCE} and ${all}` : all;
}

export function shareGaps(gaps: ReportGap[]): SharedGap[] {
  const alike = groupBy(gaps, ({ reason, subject, message, advice, isNew }) =>
    JSON.stringify([reason, subject, advice ?? message, isNew]),
  );
  return [...alike.values()].map((copies) => {
    const [first] = copies;
    const uses = copies.flatMap((gap) => gap.uses ?? []);
    return { ...first, ...(first.advice && unreadGap(first.subject, uses, first.advice)), copies };
  });
}

/** What several environments have from the same line, or from the same unread source, stands once. */
export function shareAcrossEnvironments(report: Report): SharedReport {
  if (!hasEnvironments(report)) return report;
  return { ...report, findings: shareFindings(report), gaps: shareGaps(report.gaps) };
}

/** Each notice once, with its environments unless all have it. */
export function sharedNotices(report: {
  sources: Pick<ReportSource, 'name' | 'type' | 'notices'>[];
}): string[] {
  const all = report.sources.flatMap(({ name, notices }) => notices.map((notice) => ({ name, notice })));
  return [...groupBy(all, ({ notice }) => notice)].map(([notice, own]) => {
    const names = own.map(({ name }) => name);
    return names.length === report.sources.length
      ? notice
      : `In ${describeSources(names, report)}: ${notice}`;
  });
}
