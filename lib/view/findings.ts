import { releaseName } from '../engine/finding-words';
import { compareFindings } from '../model/finding';
import { compareReleases } from '../model/release';
import { stableId } from '../model/stable-id';
import { compareText, groupBy, memoize, remember, uniqueBy } from '../model/util/collections';
import { fixesOf } from '../output/fixes';
import { summaryOf, type CheckedTree } from './checked-tree';
import { anyIndex, findingPasses, matchingNodes, levelOf, LEVELS } from './filters';
import type { ResourceNode } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { ABSENT, type Filters } from './state';
import { tally } from './tally';
import type { Cause, FindingEntry, Fixes, FindingSummary, Page } from './types';

export const FINDING_GROUPS = ['rule', 'release', 'producer'] as const;

type Grouping = (typeof FINDING_GROUPS)[number];

interface Cluster {
  title: string;
  finding: FindingSummary;
  filters: Partial<Filters>;
  first: ResourceNode;
  members: Set<ResourceNode[]>;
  findings: number;
}

function titleOf({ rule, release, operator }: FindingSummary, producer: string | null, by: Grouping): string {
  if (by === 'rule') return rule;
  if (by === 'producer') return producer ?? 'Managed by nothing known';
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

function clustersOf({ outcomes }: CheckedTree, by: Grouping): Cluster[] {
  const clusters = new Map<string, Cluster>();
  for (const { summaries, members } of outcomes.filter((outcome) => outcome.summaries.length > 0)) {
    const parts = groupBy(members, ({ traits }) => (by === 'producer' ? traits.producer : null));
    for (const [producer, part] of parts) {
      for (const finding of summaries) {
        const filters = {
          severity: levelOf(finding),
          rule: finding.rule,
          release: finding.release ?? ABSENT,
          path: finding.path === null ? ABSENT : anyIndex(finding.path),
          kind: part[0].traits.kindKey,
          ...(by === 'producer' && { producer: producer ?? ABSENT }),
        };
        const key = JSON.stringify(filters);
        const title = titleOf(finding, producer, by);
        const cluster = clusters.get(key) ?? {
          title,
          finding,
          filters,
          first: part[0],
          members: new Set(),
          findings: 0,
        };
        clusters.set(key, cluster);
        cluster.members.add(part);
        cluster.findings += part.length;
      }
    }
  }
  return [...clusters.values()].sort(compareClusters);
}

const sortedClusters = remember((checked: CheckedTree) => memoize((by: Grouping) => clustersOf(checked, by)));

function toCause({ finding, filters, first, members }: Cluster, { findingsOf }: CheckedTree): Cause {
  // A message can name the API version, and must hold for every resource that is counted beside it.
  const samples = uniqueBy(
    [...members].flatMap(([node]) => node ?? []),
    ({ resource }) => resource.version?.version ?? '',
  );
  const messages = samples.flatMap(
    (node) => findingsOf(node).find((own) => findingPasses(summaryOf(own), filters))?.message ?? [],
  );
  return {
    id: stableId(JSON.stringify(filters)),
    ...finding,
    path: finding.path && anyIndex(finding.path),
    kind: first.traits.kindKey,
    resources: [...members].reduce((sum, { length }) => sum + length, 0),
    message: [...new Set(messages)].join(' '),
    filters,
  };
}

/** The installation's findings one by one, then those on resources, in groups with the most urgent first. */
export function findingsPage(
  checked: CheckedTree,
  { group: by, severity, ...paging }: Paging & { group: Grouping; severity?: string },
): Page<FindingEntry> {
  const isWanted = (finding: FindingSummary): boolean => findingPasses(finding, { severity });
  const own = checked.installation.filter((finding) => isWanted(summaryOf(finding))).sort(compareFindings);
  const installation = {
    title: own.some(({ location }) => location) ? 'References in files' : 'Installation and CRDs',
    counts: tally(own.map((finding) => [summaryOf(finding), 1])),
  };
  const clusters = sortedClusters(checked)(by).filter(({ finding }) => isWanted(finding));
  const entries: (() => FindingEntry)[] = [
    ...own.map((finding) => () => ({ group: installation, finding })),
    ...[...groupBy(clusters, ({ title }) => title)].flatMap(([title, members]) => {
      const group = { title, counts: tally(members.map(({ finding, findings }) => [finding, findings])) };
      return members.map((cluster) => () => ({ group, cause: toCause(cluster, checked) }));
    }),
  ];
  const page = pageOf(entries, paging);
  return { ...page, items: page.items.map((entry) => entry()) };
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
