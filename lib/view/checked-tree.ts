import { checkInstallation, checkResource, contextOf } from '../engine/check';
import type { SourceContext } from '../engine/operator';
import { foldPatchFindings } from '../engine/report/patch-findings';
import { describeSource, toReportResource, type SourceReport } from '../engine/report/source-report';
import { uncheckedKeywordGaps } from '../engine/report/unchecked-gaps';
import { applyWaivers } from '../engine/report/waivers';
import type { Finding } from '../model/finding';
import type { UpgradeOptions } from '../model/options';
import { stableId } from '../model/stable-id';
import { groupBy, memoize } from '../model/util/collections';
import type { ReportWaiver, Waiver } from '../model/waiver';
import type { PlacedSource, ResourceNode, TreeNode } from './node';
import type { Tree } from './tree';
import type { Mark } from './types';

/** Resources of one kind and one source that have the same findings, but for the words. */
export interface Outcome {
  members: [ResourceNode, ...ResourceNode[]];
  /** The worst first. */
  marks: Mark[];
}

/** An estate under one target. It agrees with the report, at a cost that grows with variety and not with size. */
export interface CheckedTree {
  tree: Tree;
  sources: (Pick<SourceReport, 'source' | 'gaps'> & { context: SourceContext })[];
  installation: Finding[];
  waivers: ReportWaiver[];
  outcomes: Outcome[];
  /** By a node's index; none for a stand-in. */
  outcomeAt: (Outcome | undefined)[];
  /** In the resource's own words. */
  findingsOf: (node: ResourceNode) => Finding[];
  contextOf: (node: TreeNode) => SourceContext;
}

export function toMark({ rule, severity, release, path, operator, waiver }: Finding): Mark {
  return { rule, severity, release, path, operator, isWaived: waiver !== null };
}

/** Waivers and patches go by names, so what they may touch is judged on its own. */
function singlingOut(
  { patched }: Tree,
  waivers: Waiver[],
): (alike: ResourceNode[], marks: Mark[]) => ResourceNode[] {
  const ids = new Set(waivers.flatMap(({ id }) => id ?? []));
  const byRule = new Set(waivers.flatMap(({ id, rule }) => (id ? [] : rule)));
  const keyOf = (...parts: (string | null | undefined)[]): string => JSON.stringify(parts);
  const named = new Set(
    waivers.flatMap(({ id, rule, namespace, name }) => (id ? [] : keyOf(rule, namespace, name))),
  );
  const mayBeWaived = (node: ResourceNode, { rule, path }: Mark): boolean =>
    (ids.size > 0 && ids.has(stableId(node.id, rule, path))) ||
    [node.namespace, null].some((namespace) =>
      [node.name, null].some((name) => named.has(keyOf(rule, namespace, name))),
    );
  return (alike, marks) => {
    const waivable = marks.filter(({ rule }) => ids.size > 0 || byRule.has(rule));
    if (patched.size + waivable.length === 0) return [];
    return alike.filter((node) => patched.has(node) || waivable.some((mark) => mayBeWaived(node, mark)));
  };
}

export function checkTree(tree: Tree, options: UpgradeOptions): CheckedTree {
  const contextFor = memoize(({ inventory, ownerGraph }: PlacedSource) =>
    contextOf(inventory, ownerGraph, options, tree.operators),
  );
  const checkSource = ({ resource, ownership, source }: ResourceNode): Finding[] =>
    checkResource(resource, ownership, contextFor(source));
  const singleOut = singlingOut(tree, options.waivers ?? []);

  const outcomes: Outcome[] = [];
  const singular: ResourceNode[] = [];
  for (const alike of tree.alike) {
    const marks = checkSource(alike[0]).map(toMark);
    const apart = new Set(singleOut(alike, marks));
    const members = apart.size > 0 ? groupBy(alike, (node) => apart.has(node)).get(false) : alike;
    if (members) outcomes.push({ members, marks });
    for (const node of apart) singular.push(node);
  }

  const folded = foldPatchFindings(
    singular.flatMap(checkSource),
    singular.map(({ resource }) => resource),
  );
  const { findings, waivers } = applyWaivers(
    {
      findings: [...tree.sources.map(contextFor).flatMap(checkInstallation), ...folded],
      resources: singular.map(({ resource, ownership, source }) =>
        toReportResource(resource, ownership, source.inventory.name),
      ),
    },
    options.waivers,
  );
  const byResource = groupBy(findings, ({ resource }) => resource);
  const ownFindings = new Map(singular.map((node) => [node, byResource.get(node.id) ?? []]));
  for (const [node, own] of ownFindings) outcomes.push({ members: [node], marks: own.map(toMark) });

  const outcomeAt = new Array<Outcome | undefined>(tree.nodes.length);
  for (const outcome of outcomes) for (const { index } of outcome.members) outcomeAt[index] = outcome;
  const doubtful = groupBy(tree.doubtful, ({ source }) => source);
  return {
    tree,
    sources: tree.sources.map((source) => {
      const context = contextFor(source);
      const resources = doubtful.get(source)?.map(({ resource }) => resource) ?? [];
      const described = describeSource(context, options, resources);
      const unwaived = outcomes.flatMap(({ members, marks }) =>
        members[0].source === source ? marks.filter(({ isWaived }) => !isWaived) : [],
      );
      described.gaps.push(...uncheckedKeywordGaps(source.inventory.name, unwaived));
      return { context, ...described };
    }),
    installation: byResource.get(null) ?? [],
    waivers,
    outcomes,
    outcomeAt,
    findingsOf: (node) => ownFindings.get(node) ?? checkSource(node),
    contextOf: ({ source }) => contextFor(source),
  };
}
