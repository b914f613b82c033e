import { sumBy } from 'es-toolkit/math';
import type { Report, ReportSource, Verdict } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import { count } from '../../model/util/words';
import { hasEnvironments } from '../environments';

const VERDICT_MEANINGS: Record<Verdict, string> = {
  ready: 'Everything was read, and nothing blocks.',
  incomplete: 'No blocker was found, but not everything could be checked.',
  blocked: 'Something breaks at or before the target.',
};

const MEANINGS_WITH_WAIVERS: Record<Verdict, string> = {
  ...VERDICT_MEANINGS,
  ready: 'Everything was read, and nothing blocks but what is waived.',
  incomplete: 'Nothing was found to block but what is waived, and not everything could be checked.',
};

export function meaningOf(
  verdict: Verdict,
  hasWaived: boolean,
  resources: number,
  sources: Pick<ReportSource, 'read'>[],
): string {
  if (verdict === 'incomplete' && resources === 0)
    return 'No resource was read, so what blocks is not known.';
  // An older snapshot of files does not say what it skipped.
  const mayHaveSkipped = sources.some(({ read }) => read.files !== null && read.skippedPaths === undefined);
  if (verdict === 'ready' && mayHaveSkipped)
    return 'Nothing blocks in what the snapshot holds, but it may have skipped files.';
  const accepted = new Set(sources.flatMap(({ read }) => read.accepted ?? [])).size;
  if (verdict === 'ready' && accepted > 0)
    return `Nothing blocks in what was read${hasWaived ? ' but what is waived' : ''}. Accepted as unread: ${count(accepted, 'source')}.`;
  return (hasWaived ? MEANINGS_WITH_WAIVERS : VERDICT_MEANINGS)[verdict];
}

type Checked = Pick<Report, 'verdict' | 'findings' | 'gaps' | 'resources' | 'sources'>;

export function explainVerdict({ verdict, findings, resources, sources }: Checked): string {
  const hasWaived = findings.some(({ severity, waiver }) => waiver && severity === 'blocker');
  const meaning = meaningOf(verdict, hasWaived, resources.length, sources);
  const namespaces = sources[0]?.namespaces;
  return namespaces && verdict === 'ready'
    ? `${meaning} That is about ${namespaces.join(', ')}, and no other namespace.`
    : meaning;
}

function describeOthers(amount: number): string {
  return `${count(amount, 'object')} of other projects`;
}

/** Each source with its own part of the report. */
export function bySource(report: Report): (Checked & { source: ReportSource })[] {
  const findings = groupBy(report.findings, ({ source }) => source);
  const gaps = groupBy(report.gaps, ({ source }) => source);
  const resources = groupBy(report.resources, ({ source }) => source);
  return report.sources.map((source) => ({
    source,
    sources: [source],
    verdict: source.verdict,
    findings: findings.get(source.name) ?? [],
    gaps: gaps.get(source.name) ?? [],
    resources: resources.get(source.name) ?? [],
  }));
}

/** `3 files, 9 documents, 7 resources`; for a cluster, the resources alone. */
export function describeRead({ files, documents, resources, otherObjects }: ReportSource['read']): string {
  const read = [
    ...(files === null ? [] : [count(files, 'file')]),
    ...(documents === null ? [] : [count(documents, 'document')]),
    count(resources, 'resource'),
  ].join(', ');
  return otherObjects ? `${read}; skipped ${describeOthers(otherObjects)}` : read;
}

/** What all sources read. Environments share files, so those do not add up. */
export function totalRead(report: Pick<Report, 'sources'>): ReportSource['read'] {
  const { sources } = report;
  const sum = (key: 'files' | 'documents' | 'resources' | 'otherObjects'): number | null =>
    sources.every(({ read }) => read[key] === null) ? null : sumBy(sources, ({ read }) => read[key] ?? 0);
  const [resources, otherObjects] = [sum('resources') ?? 0, sum('otherObjects') ?? 0];
  return {
    files: hasEnvironments(report) ? null : sum('files'),
    documents: sum('documents'),
    resources,
    otherObjects,
  };
}

/** `ASO v2.7.0 to v2.20.0`. */
export function describeUpgrade({ operators }: ReportSource, showsPin = true): string {
  return operators
    .map(({ title = 'ASO', installed, pin, target }) =>
      [title, installed, showsPin && pin && `(pinned at ${pin.file}:${pin.line})`, 'to', target]
        .filter(Boolean)
        .join(' '),
    )
    .join(', ');
}
