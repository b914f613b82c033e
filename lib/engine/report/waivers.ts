import { splitChartVersion } from '../../model/charts';
import type { Finding } from '../../model/finding';
import { kindKey } from '../../model/group-kind';
import { MANIFESTS_SOURCE, type Gap } from '../../model/inventory';
import { describeManagedBy } from '../../model/names';
import type { Report, ReportResource } from '../../model/report';
import type { ManagedBy } from '../../model/resource';
import { isUnder, isUnread } from '../../model/unread-source';
import { compareText, groupBy, memoize, uniqueBy } from '../../model/util/collections';
import { SELECTOR_KEYS, type ReportWaiver, type Selector, type Waiver } from '../../model/waiver';

type Checked = { findings: Finding[]; resources: ReportResource[] };

type Names = Record<keyof Selector, unknown[]>;

function spellingsOf(...files: (string | undefined)[]): string[] {
  return files.flatMap((file) => (file ? [file, `./${file}`] : []));
}

function namesOfProducer(producer?: ManagedBy | null): string[] {
  const forms = producer ? [producer, splitChartVersion(producer).unversioned] : [];
  return forms.flatMap((form) => [form.name, describeManagedBy(form)]);
}

/** Each name by which a waiver may select a finding: as it is built, and as each of its files has it. */
function namesOf(finding: Finding, resource?: ReportResource): Names[] {
  const isOfFiles = finding.location ?? finding.formerIds;
  const names = {
    id: [finding.id, ...(finding.formerIds ?? [])],
    rule: [finding.rule],
    path: [finding.path],
    source: [finding.source, isOfFiles && MANIFESTS_SOURCE],
    subject: [finding.subject],
    kind: resource ? [resource.kind, kindKey(resource)] : [],
    namespace: [resource?.namespace],
    name: [resource?.name],
    file: spellingsOf(resource?.location?.file, finding.location?.file),
    producer: namesOfProducer(resource?.producer),
  };
  const written = resource?.writtenAs ?? [];
  return [
    names,
    ...written.map(({ namespace, name, file, producer }) => ({
      ...names,
      namespace: [namespace],
      name: [name],
      file: spellingsOf(file),
      producer: [...names.producer, ...namesOfProducer(producer)],
    })),
  ];
}

/** Gives the ids of what a waiver selects. Waivers with the same keys share one index, so that each costs one look. */
function indexFindings({ findings, resources }: Checked): (waiver: Waiver) => string[] {
  const owners = new Map(resources.map((resource) => [resource.id, resource]));
  const indexBy = memoize((keys: string) => {
    const entries = findings.flatMap((finding) => {
      const spellings = namesOf(finding, owners.get(finding.resource ?? '')).flatMap((names) =>
        (keys.split(',') as (keyof Selector)[]).reduce<unknown[][]>(
          (known, key) => known.flatMap((start) => [...new Set(names[key])].map((name) => [...start, name])),
          [[]],
        ),
      );
      const selectors = new Set(spellings.map((values) => JSON.stringify(values)));
      return [...selectors].map((selector) => ({ selector, id: finding.id }));
    });
    const selected = groupBy(entries, ({ selector }) => selector);
    return memoize((selector: string) => selected.get(selector)?.map(({ id }) => id) ?? []);
  });
  return (entry) => {
    if (entry.url) return [];
    const keys = SELECTOR_KEYS.filter((key) => entry[key]);
    return indexBy(keys.join())(JSON.stringify(keys.map((key) => entry[key])));
  };
}

/** A waiver holds through the day on which it expires, in UTC. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 'yyyy-mm-dd'.length);
}

/** Whether the team has accepted that this is not read. */
export function isAccepted(gap: Gap, waivers: Waiver[] = [], now = new Date()): boolean {
  return (
    isUnread(gap) &&
    waivers.some(({ url, expires }) => url && expires >= dayOf(now) && isUnder(url, gap.subject))
  );
}

/** The address of every unread source, accepted or not. */
export function unreadIn({ gaps, sources }: Pick<Report, 'gaps' | 'sources'>): string[] {
  return [
    ...gaps.filter(isUnread).map(({ subject }) => subject),
    ...sources.flatMap(({ read }) => read.accepted ?? []),
  ];
}

/** Says what became of the waivers that accept unread sources. */
export function withUnread(waivers: ReportWaiver[], addresses: string[]): ReportWaiver[] {
  const distinct = [...new Set(addresses)].sort(compareText);
  return waivers.map((waiver) => {
    const { url, state } = waiver;
    if (!url) return waiver;
    const unread = distinct.filter((address) => isUnder(url, address));
    return { ...waiver, state: state === 'unused' && unread.length > 0 ? 'active' : state, unread };
  });
}

/** Marks the findings that a waiver covers, and says what became of each waiver. */
export function applyWaivers(
  checked: Checked,
  waivers: Waiver[] = [],
  now = new Date(),
): { findings: Finding[]; waivers: ReportWaiver[] } {
  if (waivers.length === 0) return { findings: checked.findings, waivers: [] };
  const today = dayOf(now);
  const selectedBy = indexFindings(checked);
  const outcomes = waivers.map((entry): ReportWaiver => {
    const findings = selectedBy(entry);
    const state = entry.expires < today ? 'expired' : findings.length > 0 ? 'active' : 'unused';
    return { ...entry, state, findings };
  });

  const latestFirst = outcomes
    .filter(({ state }) => state === 'active')
    .sort((left, right) => compareText(right.expires, left.expires));
  const covering = new Map<string, Finding['waiver']>();
  for (const { findings, reason, expires } of uniqueBy(latestFirst, (waiver) => waiver.findings))
    for (const id of findings) if (!covering.has(id)) covering.set(id, { reason, expires });
  return {
    findings: checked.findings.map((finding) => ({ ...finding, waiver: covering.get(finding.id) ?? null })),
    waivers: outcomes,
  };
}
