import { releaseName } from '../engine/finding-words';
import { compareFindings } from '../model/finding';
import { compareReleases } from '../model/release';
import { stableId } from '../model/stable-id';
import { compareText, groupBy, memoize, remember } from '../model/util/collections';
import { fixesOf } from '../output/fixes';
import { toMark, type CheckedTree } from './checked-tree';
import { anyIndex, markPasses, matchingNodes, levelOf, LEVELS } from './filters';
import type { ResourceNode } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { ABSENT, type Filters } from './state';
import { tally } from './tally';
import type { Cause, FindingEntry, Fixes, Mark, Page } from './types';

export const FINDING_GROUPS = ['rule', 'release', 'producer'] as const;

type Grouping = (typeof FINDING_GROUPS)[number];

interface Cluster {
  title: string;
  mark: Mark;
  filters: Partial<Filters>;
  first: ResourceNode;
  members: Set<ResourceNode[]>;
  findings: number;
}

function titleOf({ rule, release, operator }: Mark, producer: string | null, by: Grouping): string {
  if (by === 'rule') return rule;
  if (by === 'producer') return producer ?? 'No known producer';
  return release === null ? 'Tied to no release' : releaseName({ release, operator });
}

function compareClusters(left: Cluster, right: Cluster): number {
  return (
    LEVELS.indexOf(levelOf(left.mark)) - LEVELS.indexOf(levelOf(right.mark)) ||
    compareReleases(left.mark.release ?? 'v0.0.0', right.mark.release ?? 'v0.0.0') ||
    right.findings - left.findings ||
    compareText(JSON.stringify(left.filters), JSON.stringify(right.filters))
  );
}

function clustersOf({ outcomes }: CheckedTree, by: Grouping): Cluster[] {
  const clusters = new Map<string, Cluster>();
  for (const { marks, members } of outcomes.filter((outcome) => outcome.marks.length > 0)) {
    const parts = groupBy(members, ({ traits }) => (by === 'producer' ? traits.producer : null));
    for (const [producer, part] of parts) {
      for (const mark of marks) {
        const filters = {
          severity: levelOf(mark),
          rule: mark.rule,
          release: mark.release ?? ABSENT,
          path: mark.path === null ? ABSENT : anyIndex(mark.path),
          kind: part[0].traits.kindKey,
          ...(by === 'producer' && { producer: producer ?? ABSENT }),
        };
        const key = JSON.stringify(filters);
        const title = titleOf(mark, producer, by);
        const cluster = clusters.get(key) ?? {
          title,
          mark,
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

function toCause({ mark, filters, first, members }: Cluster, { findingsOf }: CheckedTree): Cause {
  return {
    id: stableId(JSON.stringify(filters)),
    ...mark,
    path: mark.path && anyIndex(mark.path),
    kind: first.traits.kindKey,
    resources: [...members].reduce((sum, { length }) => sum + length, 0),
    message: findingsOf(first).find((finding) => markPasses(toMark(finding), filters))?.message ?? '',
    filters,
  };
}

/** The installation's findings one by one, then those on resources, in groups with the most urgent first. */
export function findingsPage(
  checked: CheckedTree,
  { group: by, severity, ...paging }: Paging & { group: Grouping; severity?: string },
): Page<FindingEntry> {
  const isWanted = (mark: Mark): boolean => markPasses(mark, { severity });
  const own = checked.installation.filter((finding) => isWanted(toMark(finding))).sort(compareFindings);
  const installation = {
    title: own.some(({ location }) => location) ? 'References in files' : 'Installation and CRDs',
    counts: tally(own.map((finding) => [toMark(finding), 1])),
  };
  const clusters = sortedClusters(checked)(by).filter(({ mark }) => isWanted(mark));
  const entries: (() => FindingEntry)[] = [
    ...own.map((finding) => () => ({ group: installation, finding })),
    ...[...groupBy(clusters, ({ title }) => title)].flatMap(([title, members]) => {
      const group = { title, counts: tally(members.map(({ mark, findings }) => [mark, findings])) };
      return members.map((cluster) => () => ({ group, cause: toCause(cluster, checked) }));
    }),
  ];
  return pageOf(entries, paging, (entry) => entry());
}

/** A page of the resources that the filters select, gathered by the one change that mends them. */
export function fixesPage(checked: CheckedTree, query: Paging & Partial<Filters>): Fixes {
  const { items: nodes, ...page } = pageOf(matchingNodes(checked, query), query, (node) => node);
  const findings = nodes.flatMap(checked.findingsOf).filter((finding) => markPasses(toMark(finding), query));
  const items = fixesOf(findings).map(({ findings: alike, advice }) => {
    const byResource = groupBy(alike, ({ resource }) => resource);
    return {
      finding: { ...alike[0], remedy: [advice, ...alike[0].commands].join('\n') },
      resources: nodes.flatMap((node) => {
        const [own] = byResource.get(node.id) ?? [];
        return own ? { ...nameOf(node), location: own.location } : [];
      }),
    };
  });
  return { ...page, items };
}
