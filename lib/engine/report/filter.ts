import { partition } from 'es-toolkit/array';
import { splitChartVersion } from '../../model/charts';
import type { Finding, Severity } from '../../model/finding';
import type { Report, ReportGap, ReportResource } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import { count } from '../../model/util/words';
import { describeFindings } from '../finding-words';
import { failsGate } from './gate';
import { verdictOf, worstVerdict } from './source-report';

/** A finding must match each list that is given, by any of its entries. */
export interface Filter {
  /** Narrows the verdict, as reading only these of a cluster does. The others only choose what is shown. */
  namespaces?: string[];
  severities?: Severity[];
  rules?: string[];
  owners?: string[];
}

export const NAMESPACE_NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** The names that it answers to: of what manages it, and of its owner in Azure. */
export function ownerNamesOf({ producer, owner }: ReportResource): string[] {
  const managers = producer
    ? [
        producer.name,
        splitChartVersion(producer).unversioned.name,
        producer.namespace && `${producer.namespace}/${producer.name}`,
      ]
    : [];
  return [...managers, owner.name].flatMap((name) => name ?? []);
}

/** What has no namespace yet, or a variable for one, may land in any. The installation concerns them all. */
function narrow(report: Report, namespaces: string[]): { report: Report; sentence: string } {
  const [resources, others] = partition(
    report.resources,
    ({ namespace }) =>
      namespace === null || namespaces.includes(namespace) || !NAMESPACE_NAME.test(namespace),
  );
  const otherIds = new Set<string | null>(others.map(({ id }) => id));
  const [dropped, findings] = partition(report.findings, ({ resource }) => otherIds.has(resource));
  const gaps = [
    ...report.gaps,
    ...namespaces
      .filter((name) => !resources.some(({ namespace }) => namespace === name))
      .map((name): ReportGap => ({
        source: report.sources[0]?.name ?? '',
        reason: 'nothing-read',
        subject: `namespace ${name}`,
        message: 'No resource that was read names it. Check its spelling, or leave out -n.',
      })),
  ];
  const [findingsOf, gapsOf] = [
    groupBy(findings, ({ source }) => source),
    groupBy(gaps, ({ source }) => source),
  ];
  const sources = report.sources.map((source) => ({
    ...source,
    verdict: verdictOf(findingsOf.get(source.name) ?? [], gapsOf.get(source.name) ?? []),
    namespaces,
    // It was worked out for all namespaces.
    reachable: undefined,
  }));
  const lost = describeFindings(dropped);
  const rest =
    others.length > 0
      ? ` Left out: ${count(others.length, 'resource')} of other namespaces${lost && `, with ${lost}`}.`
      : '';
  return {
    report: { ...report, verdict: worstVerdict(sources), sources, gaps, resources, findings },
    sentence: `The verdict is only about -n ${namespaces.join(', ')}; on all ${report.team ? 'of the team' : 'that was read'} it is ${report.verdict}.${rest}`,
  };
}

function matcherOf(
  { resources }: Report,
  { severities, rules, owners }: Filter,
): (finding: Finding) => boolean {
  const owned =
    owners &&
    new Set<string | null>(
      resources.filter((own) => ownerNamesOf(own).some((name) => owners.includes(name))).map(({ id }) => id),
    );
  return ({ severity, rule, resource }) =>
    (severities?.includes(severity) ?? true) &&
    (rules?.includes(rule) ?? true) &&
    (owned?.has(resource) ?? true);
}

/** Comes after the gate. Every source gets a notice of what was left out, so that every format says so. */
export function filterReport(whole: Report, filter: Filter): Report {
  const { namespaces, severities, rules, owners } = filter;
  const terms = Object.entries({ severity: severities, rule: rules, owner: owners }).flatMap(
    ([name, values]) => (values ? `${name} ${values.join(' or ')}` : []),
  );
  if (!namespaces && terms.length === 0) return whole;
  const { report, sentence } = namespaces ? narrow(whole, namespaces) : { report: whole, sentence: '' };
  const [findings, hidden] = partition(report.findings, matcherOf(report, filter));
  const effect =
    hidden.length > 0
      ? `Hidden, but counted in the verdict: ${describeFindings(hidden)}.`
      : 'That hides nothing.';
  const summary = [sentence, terms.length > 0 && `Showing only ${terms.join(', ')}. ${effect}`]
    .filter(Boolean)
    .join(' ');
  return {
    ...report,
    sources: report.sources.map((source) => ({ ...source, notices: [summary, ...source.notices] })),
    findings,
    filter: { summary, hiddenFailures: hidden.filter((finding) => failsGate(finding, report.gate)).length },
  };
}
