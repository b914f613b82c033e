import { kindKey } from '../catalogue/format';
import { describeProducer } from '../inventory/names';
import { groupBy } from '../shared/collections';
import { splitChartVersion } from './charts';
import type { Finding, ReportResource } from './types';
import { SELECTOR_KEYS, type Selector, type Waiver } from './waiver-format';

export interface ReportWaiver extends Waiver {
  state: 'active' | 'expired' | 'unused';
  /** The ids of the findings that it selects. An expired waiver covers none of them. */
  findings: string[];
}

type Judged = { findings: Finding[]; resources: ReportResource[] };

/** Each name by which a waiver may select a finding. */
function namesOf(finding: Finding, resource?: ReportResource): Record<keyof Selector, unknown[]> {
  const producers = resource?.producer
    ? [resource.producer, splitChartVersion(resource.producer).unversioned]
    : [];
  return {
    id: [finding.id],
    rule: [finding.rule],
    path: [finding.path],
    source: [finding.source],
    subject: [finding.subject],
    kind: resource ? [resource.kind, kindKey(resource)] : [],
    namespace: [resource?.namespace],
    name: [resource?.name],
    file: [resource?.location?.file, `./${resource?.location?.file}`],
    producer: producers.flatMap((producer) => [producer.name, describeProducer(producer)]),
  };
}

function indexFindings({ findings, resources }: Judged): (waiver: Waiver) => Finding[] {
  const owners = new Map(resources.map((resource) => [resource.id, resource]));
  const named = findings.map((finding) => ({
    finding,
    names: namesOf(finding, owners.get(finding.resource ?? '')),
  }));
  const byId = groupBy(named, ({ finding }) => finding.id);
  const byRule = groupBy(named, ({ finding }) => finding.rule);
  return (entry) =>
    ((entry.id ? byId.get(entry.id) : byRule.get(entry.rule ?? '')) ?? [])
      .filter(({ names }) => SELECTOR_KEYS.every((key) => !entry[key] || names[key].includes(entry[key])))
      .map(({ finding }) => finding);
}

/** A waiver holds through the day on which it expires, in UTC. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 'yyyy-mm-dd'.length);
}

/** Marks the findings that a waiver covers, and says what became of each waiver. */
export function applyWaivers(
  judged: Judged,
  waivers: Waiver[] = [],
  now = new Date(),
): { findings: Finding[]; waivers: ReportWaiver[] } {
  if (waivers.length === 0) return { findings: judged.findings, waivers: [] };
  const today = dayOf(now);
  const selectedBy = indexFindings(judged);
  const covering = new Map<Finding, Finding['waiver']>();
  const outcomes = waivers.map((entry): ReportWaiver => {
    const { reason, expires } = entry;
    const selected = selectedBy(entry);
    const state = expires < today ? 'expired' : selected.length > 0 ? 'active' : 'unused';
    for (const finding of state === 'active' ? selected : []) {
      if (expires > (covering.get(finding)?.expires ?? '')) covering.set(finding, { reason, expires });
    }
    return { ...entry, state, findings: selected.map(({ id }) => id) };
  });
  return {
    findings: judged.findings.map((finding) => ({ ...finding, waiver: covering.get(finding) ?? null })),
    waivers: outcomes,
  };
}
