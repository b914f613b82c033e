import { checkResource, checkResources, contextOf, uncachedCheck } from '../engine/check';
import type { SourceContext } from '../engine/operator';
import { reportOn, type Cached } from '../engine/report/build';
import type { Finding } from '../model/finding';
import type { UpgradeOptions } from '../model/options';
import type { ReportGap, ReportSource, Verdict } from '../model/report';
import { stableId } from '../model/stable-id';
import { groupBy, memoize, remember } from '../model/util/collections';
import type { ReportWaiver, Waiver } from '../model/waiver';
import type { Nodes, PlacedSource, ResourceNode, TreeNode } from './node';
import type { Tree } from './tree';
import type { FindingSummary } from './types';

/** Resources of one kind and one source that have the same findings, but for the words. */
export interface Outcome {
  members: Nodes;
  /** The worst first. */
  summaries: FindingSummary[];
}

/** The tree under one target. It agrees with the report, at a cost that grows with variety and not with size. */
export interface CheckedTree {
  tree: Tree;
  verdict: Verdict;
  sources: { source: ReportSource; gaps: ReportGap[]; context: SourceContext }[];
  installation: Finding[];
  waivers: ReportWaiver[];
  outcomes: Outcome[];
  /** None for a placeholder. */
  outcomeOf: (node: TreeNode) => Outcome | undefined;
  /** In the resource's own words. */
  findingsOf: (node: ResourceNode) => Finding[];
  contextOf: (node: TreeNode) => SourceContext;
}

export function summaryOf({ rule, severity, release, path, operator, waiver }: Finding): FindingSummary {
  return { rule, severity, release, path, operator, isWaived: waiver !== null };
}

const NO_WAIVERS: Waiver[] = [];

/** For a kind of finding, tells on which resources a waiver may name it; null where on none. The answers outlive a change. */
const waivableUnder = remember((waivers: Waiver[]) => {
  const ids = new Set(waivers.flatMap(({ id }) => id ?? []));
  const byRule = new Set(waivers.flatMap(({ id, rule }) => (id ? [] : rule)));
  const keyOf = (...parts: (string | null | undefined)[]): string => JSON.stringify(parts);
  const named = new Set(
    waivers.flatMap(({ id, rule, namespace, name }) => (id ? [] : keyOf(rule, namespace, name))),
  );
  const testFor = memoize((rule: string) =>
    memoize((path: string | null) =>
      remember(
        (node: ResourceNode) =>
          node.resource.writtenAs !== undefined ||
          (ids.size > 0 && ids.has(stableId(node.id, rule, path))) ||
          [node.namespace, null].some((namespace) =>
            [node.name, null].some((name) => named.has(keyOf(rule, namespace, name))),
          ),
      ),
    ),
  );
  return ({ rule, path }: FindingSummary) => (ids.size > 0 || byRule.has(rule) ? testFor(rule)(path) : null);
});

/** Waivers and patches go by names, so what they may touch is checked on its own. */
function singlingOut(
  { patched }: Tree,
  waivers: Waiver[],
): (alike: ResourceNode[], summaries: FindingSummary[]) => ResourceNode[] {
  return (alike, summaries) => {
    const tests = summaries.flatMap((summary) => waivableUnder(waivers)(summary) ?? []);
    if (patched.size + tests.length === 0) return [];
    return alike.filter((node) => patched.has(node) || tests.some((mayBeWaived) => mayBeWaived(node)));
  };
}

/** Resources with one cache key can still differ under a rule that has not opted in to the cache. */
function splitByUncached(alike: Nodes, context: SourceContext): Nodes[] {
  const check = uncachedCheck(context);
  if (!check) return [alike];
  return [
    ...groupBy(alike, ({ resource, ownership }) =>
      JSON.stringify(check(resource, ownership).map(summaryOf)),
    ).values(),
  ];
}

export function checkTree(tree: Tree, options: UpgradeOptions): CheckedTree {
  const contextFor = memoize(({ inventory, ownerGraph }: PlacedSource) =>
    contextOf(inventory, ownerGraph, options, tree.operators),
  );
  const checkNode = ({ resource, ownership, source }: ResourceNode): Finding[] =>
    checkResource(resource, ownership, contextFor(source));
  const singleOut = singlingOut(tree, options.waivers ?? NO_WAIVERS);
  const partOf = memoize<PlacedSource, Cached & { singular: ResourceNode[] }>(() => ({
    singular: [],
    findings: [],
    doubtful: [],
  }));
  for (const { source, resource } of tree.doubtful) partOf(source).doubtful.push(resource);

  const outcomes: Outcome[] = [];
  for (const alike of tree.alike.flatMap((nodes) => splitByUncached(nodes, contextFor(nodes[0].source)))) {
    const findings = checkNode(alike[0]);
    const summaries = findings.map(summaryOf);
    const apart = new Set(singleOut(alike, summaries));
    const members = apart.size > 0 ? groupBy(alike, (node) => apart.has(node)).get(false) : alike;
    const part = partOf(alike[0].source);
    for (const node of apart) part.singular.push(node);
    if (!members) continue;
    outcomes.push({ members, summaries });
    part.findings.push(...findings);
  }

  const checkedSources = tree.sources.map((source) => {
    const cached = partOf(source);
    const singular = cached.singular.map(({ resource }) => resource);
    return { ...checkResources(singular, contextFor(source)), cached };
  });
  const { verdict, sources, gaps, findings, waivers } = reportOn(checkedSources, options, tree.operators);
  const byResource = groupBy(findings, ({ resource }) => resource);
  const ownFindings = new Map(
    tree.sources
      .flatMap((source) => partOf(source).singular)
      .map((node) => [node, byResource.get(node.id) ?? []]),
  );
  for (const [node, own] of ownFindings) outcomes.push({ members: [node], summaries: own.map(summaryOf) });

  // Of each cache key, the largest outcome goes by the key, and the others by their members.
  const [byKey, byNode] = [new Map<string, Outcome>(), new Map<TreeNode, Outcome>()];
  for (const outcome of outcomes.toSorted((left, right) => right.members.length - left.members.length)) {
    const { cacheKey } = outcome.members[0];
    if (byKey.has(cacheKey)) for (const node of outcome.members) byNode.set(node, outcome);
    else byKey.set(cacheKey, outcome);
  }
  return {
    tree,
    verdict,
    sources: checkedSources.flatMap((context, index) => {
      const source = sources[index];
      return source ? { source, context, gaps: gaps.filter((gap) => gap.source === source.name) } : [];
    }),
    installation: byResource.get(null) ?? [],
    waivers,
    outcomes,
    outcomeOf: (node) => (node.resource ? (byNode.get(node) ?? byKey.get(node.cacheKey)) : undefined),
    findingsOf: (node) => ownFindings.get(node) ?? checkNode(node),
    contextOf: ({ source }) => contextFor(source),
  };
}
