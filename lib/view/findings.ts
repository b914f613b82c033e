import { sumBy } from 'es-toolkit/math';
import { releaseName } from '../engine/finding-words';
import { compareFindings } from '../model/finding';
import { compareReleases } from '../model/release';
import { stableId } from '../model/stable-id';
import { compareText, groupBy, once, uniqueBy } from '../model/util/collections';
import { fixesOf } from '../output/fixes';
import { byTeam } from './cells';
import { summaryOf, type CheckedTree } from './checked-tree';
import { anyIndex, findingPasses, matchingNodes, levelOf, LEVELS } from './filters';
import type { Nodes } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { countFindings, selectFindings, splitPart, tallyOf, type Part } from './selection';
import { ABSENT, type Filters } from './state';
import type { Cause, FindingEntry, Fixes, FindingSummary, FindingsView } from './types';

export const FINDING_GROUPS = ['rule', 'release', 'producer', 'namespace', 'team'] as const;

type Grouping = (typeof FINDING_GROUPS)[number];

interface Cluster {
  title: string;
  finding: FindingSummary;
  filters: Partial<Filters>;
  parts: [Part, ...Part[]];
  findings: number;
}

function titleOf({ rule, release, operator }: FindingSummary, place: string | null, by: Grouping): string {
  if (by === 'rule') return rule;
  if (by === 'producer') return place ?? 'Managed by nothing known';
  if (by === 'namespace') return place === null ? 'No namespace set' : `Namespace ${place}`;
  if (by === 'team') return `Team ${place}`;
  return release === null ? 'Tied to no release' : releaseName({ release, operator });
}

function compareClusters(left: Cluster, right: Cluster): number {
  return (
    LEVELS.indexOf(levelOf(left.finding)) - LEVELS.indexOf(levelOf(right.finding)) ||
    compareReleases(left.finding.release ?? 'v0.0.0', right.finding.release ?? 'v0.0.0') ||
    right.findings - left.findings ||
    compareText(JSON.stringify(left.filters), JSON.stringify(right.filters))
  );
}

function clustersOf(checked: CheckedTree, selected: Part[], by: Grouping): Cluster[] {
  const split: ((members: Nodes) => Map<string | null, Nodes>) | null = {
    rule: null,
    release: null,
    producer: (members: Nodes) => groupBy(members, ({ traits }) => traits.producer),
    namespace: (members: Nodes) => groupBy(members, ({ namespace }) => namespace),
    team: byTeam,
  }[by];
  const placed = selected
    .flatMap((part): [string | null, Part][] => (split ? splitPart(part, split) : [[null, part]]))
    .map(([place, part]) => {
      const { finding, members } = part;
      const filters = {
        severity: levelOf(finding),
        rule: finding.rule,
        release: finding.release ?? ABSENT,
        path: finding.path === null ? ABSENT : anyIndex(finding.path),
        kind: members[0].traits.kindKey,
        ...(split && { [by]: place ?? ABSENT }),
      };
      return { place, part, filters };
    });
  return [...groupBy(placed, ({ filters }) => JSON.stringify(filters)).values()]
    .map(([{ place, part, filters }, ...others]): Cluster => {
      const parts: Cluster['parts'] = [part, ...others.map((other) => other.part)];
      const { finding } = part;
      return {
        title: titleOf(finding, place, by),
        finding,
        filters,
        parts,
        findings: countFindings(checked, parts),
      };
    })
    .sort(compareClusters);
}

function toCause({ finding, filters, parts }: Cluster, { findingsOf }: CheckedTree): Cause {
  // A message can name the API version, and must hold for every resource that is counted beside it.
  const samples = uniqueBy(parts, ({ members: [first] }) => first.resource.version?.version ?? '');
  const messages = samples.flatMap(({ members: [first], at }) => findingsOf(first)[at]?.message ?? []);
  return {
    id: stableId(JSON.stringify(filters)),
    ...finding,
    path: finding.path && anyIndex(finding.path),
    kind: parts[0].members[0].traits.kindKey,
    // One resource may have it at several items of a list.
    resources: sumBy(
      uniqueBy(parts, ({ members: [first] }) => first),
      ({ members }) => members.length,
    ),
    message: [...new Set(messages)].join(' '),
    filters,
  };
}

/** The installation's findings one by one, then those on resources, in groups with the most urgent first. */
export function findingsPage(
  checked: CheckedTree,
  query: Paging & Partial<Filters> & { group: Grouping },
): FindingsView {
  const selection = selectFindings(checked, query);
  const own = selection.installation.toSorted(compareFindings);
  const installation = {
    title: own.some(({ location }) => location) ? 'References in files' : 'Installation and CRDs',
    counts: tallyOf(checked, { installation: own, parts: [] }),
  };
  const clusters = clustersOf(checked, selection.parts, query.group);
  const entries: (() => FindingEntry)[] = [
    ...own.map((finding) => () => ({ group: installation, finding })),
    ...[...groupBy(clusters, ({ title }) => title)].flatMap(([title, members]) => {
      const parts = members.flatMap((cluster) => cluster.parts);
      const group = once(() => ({ title, counts: tallyOf(checked, { installation: [], parts }) }));
      return members.map((cluster) => () => ({ group: group(), cause: toCause(cluster, checked) }));
    }),
  ];
  const page = pageOf(entries, query);
  return { ...page, items: page.items.map((entry) => entry()), counts: tallyOf(checked, selection) };
}

/** A page of the resources that the filters select, gathered by the one change that mends them. */
export function fixesPage(checked: CheckedTree, query: Paging & Partial<Filters>): Fixes {
  const { items: nodes, ...page } = pageOf(matchingNodes(checked, query), query);
  const findings = nodes
    .flatMap(checked.findingsOf)
    .filter((finding) => findingPasses(summaryOf(finding), query));
  const items = fixesOf(findings).map(({ findings: alike, advice }) => {
    const byResource = groupBy(alike, ({ resource }) => resource);
    return {
      finding: { ...alike[0], remedy: [advice, ...alike[0].commands].join('\n') },
      resources: nodes.flatMap((node) => {
        const [own] = byResource.get(node.id) ?? [];
        return own ? { ...nameOf(node), source: own.source, location: own.location } : [];
      }),
    };
  });
  return { ...page, items };
}
