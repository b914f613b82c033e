import { failsGate } from '../../engine/report/gate';
import type { Report, ReportSource, Verdict } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import { count, withCommas } from '../../model/util/words';
import { describeSources, hasEnvironments, type SharedReport } from '../environments';
import { describeGate } from '../words/gate';
import { figures } from '../words/opening';
import { bySource, describeRead, describeUpgrade, explainVerdict } from '../words/summary';
import { thingsToFix } from './findings';
import type { Paragraph, Style } from './screen';

const STYLES: Record<Verdict, Style> = { ready: 'green', incomplete: 'yellow', blocked: 'red' };
const VERDICTS = ['blocked', 'incomplete', 'ready'] as const;

export function countSources(report: Pick<Report, 'sources'>): string {
  return count(report.sources.length, hasEnvironments(report) ? 'environment' : 'cluster');
}

/** Empty where the report does not say. */
function describeReachable(
  source: ReportSource,
  { gaps, findings }: Pick<Report, 'gaps' | 'findings'>,
): string {
  const { reachable, operators, read } = source;
  if (reachable === undefined) return '';
  const isPartial = gaps.length > 0 || read.accepted !== undefined;
  if (reachable === null) return gaps.length > 0 ? 'unknown until the rest is checked' : 'none';
  const aside = findings.some(({ severity, waiver }) => waiver && severity === 'blocker')
    ? ', waivers aside'
    : '';
  if (reachable === operators[0]?.installed) return `${reachable}, which is installed${aside}`;
  return `${reachable}${isPartial ? ' at most, since not everything was checked' : ''}${aside}`;
}

function describeWork(shared: SharedReport, report: Report): string {
  const things = thingsToFix(shared.findings, report.gate).length;
  if (things === 0) return explainVerdict(report);
  const failing = report.findings.filter((finding) => failsGate(finding, report.gate));
  const resources = new Set(failing.flatMap(({ resource }) => resource ?? [])).size;
  const places = [
    resources > 0 && `${withCommas(resources)} of ${count(report.resources.length, 'resource')}`,
    failing.some(({ resource, location }) => resource === null && !location && !report.gate?.base) &&
      "the operator's installation",
  ].filter(Boolean);
  const work = `${count(things, 'thing')} to fix${places.length > 0 ? `, in ${places.join(' and ')}` : ''}.`;
  return report.verdict === 'blocked' ? work : `${explainVerdict(report)} ${work}`;
}

/** Sources of which the same is true share a line, unless each is to have its figures. */
function sourceLines(report: Report, isVerbose: boolean, showsUpgrade: boolean): Paragraph[] {
  const rows = bySource(report).map((checked) => {
    const { source } = checked;
    const reachable = describeReachable(source, checked);
    return { checked, source, reach: reachable && ` Reachable today: ${reachable}.` };
  });
  const alike = groupBy(rows, ({ source, reach }) =>
    JSON.stringify([source.verdict, describeUpgrade(source, false), reach, isVerbose && source.name]),
  );
  return [...alike.values()]
    .sort(([left], [right]) => VERDICTS.indexOf(left.source.verdict) - VERDICTS.indexOf(right.source.verdict))
    .map((own) => {
      const [{ checked, source, reach }] = own;
      const names = own.map((row) => row.source.name);
      const who =
        hasEnvironments(report) && names.length > 1 ? describeSources(names, report) : names.join(', ');
      const tally = isVerbose ? ` Read ${describeRead(source.read)}: ${figures(checked)}.` : '';
      const upgrade = showsUpgrade ? `: ${describeUpgrade(source, own.length === 1)}` : '';
      const text = `${who}${upgrade}.${reach}${tally}`;
      return { lead: `  ${source.verdict.padEnd('incomplete'.length)}  `, text };
    });
}

/** The verdict, from which release to which, and how far one can go today. */
export function answer(shared: SharedReport, report: Report, isVerbose: boolean): Paragraph[] {
  const { verdict, sources } = report;
  const [only] = sources.length === 1 ? sources : [];
  const upgrades = [...new Set(sources.map((source) => describeUpgrade(source, source === only)))];
  const alike = sources.filter((source) => source.verdict === verdict).length;
  const where = only ? '' : ` in ${alike < sources.length ? `${alike} of ` : ''}${countSources(report)}`;
  const namespaces = sources[0]?.namespaces;
  const scope = namespaces
    ? ` for ${namespaces.length > 1 ? 'namespaces' : 'namespace'} ${namespaces.join(', ')} only`
    : '';
  const team = report.team ? ` for team ${report.team.name}` : '';
  const reachable = only && describeReachable(only, report);
  const gate = describeGate(report);
  const headline = `${verdict.toUpperCase()}${team}${where}${scope}${upgrades.length === 1 ? `: ${upgrades[0]}` : ''}`;
  return [
    { text: headline, style: STYLES[verdict] },
    { text: describeWork(shared, report) },
    ...(isVerbose && only ? [{ text: `${figures(report)}.` }] : []),
    ...(report.team ? [{ text: report.team.summary }] : []),
    ...(report.filter ? [{ text: report.filter.summary }] : []),
    ...(reachable ? [{ text: `Newest release reachable today: ${reachable}.` }] : []),
    ...(gate ? [{ text: gate }] : []),
    ...(only
      ? []
      : sourceLines(
          report,
          isVerbose,
          upgrades.length > 1 || sources.some(({ operators }) => operators[0]?.pin),
        )),
  ];
}
