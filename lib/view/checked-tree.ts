import { stableId } from '../model/stable-id';
import { assessInstallation, assessResource, sceneOf, type Scene } from '../engine/check';
import { foldPatchFindings } from '../engine/report/patch-findings';
import { describeSource, toReportResource, type SourceReport } from '../engine/report/source-report';
import type { Finding } from '../model/report';
import type { Choice } from '../model/options';
import { uncheckedKeywordGaps } from '../engine/report/unchecked-gaps';
import type { Waiver } from '../model/waiver';
import { applyWaivers, type ReportWaiver } from '../engine/report/waivers';
import { groupBy, memoize } from '../model/util/collections';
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
export interface Judgement {
  tree: Tree;
  sources: (Pick<SourceReport, 'source' | 'gaps'> & { scene: Scene })[];
  installation: Finding[];
  waivers: ReportWaiver[];
  outcomes: Outcome[];
  /** By a node's index; none for a stand-in. */
  outcomeAt: (Outcome | undefined)[];
  /** In the resource's own words. */
  findingsOf: (node: ResourceNode) => Finding[];
  sceneOf: (node: TreeNode) => Scene;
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

export function judge(tree: Tree, choice: Choice): Judgement {
  const sceneFor = memoize(({ inventory, ownership }: PlacedSource) =>
    sceneOf(inventory, ownership, choice, tree.catalogue),
  );
  const assess = ({ resource, placement, source }: ResourceNode): Finding[] =>
    assessResource(resource, placement, sceneFor(source));
  const singleOut = singlingOut(tree, choice.waivers ?? []);

  const outcomes: Outcome[] = [];
  const singular: ResourceNode[] = [];
  for (const alike of tree.alike) {
    const marks = assess(alike[0]).map(toMark);
    const apart = new Set(singleOut(alike, marks));
    const members = apart.size > 0 ? groupBy(alike, (node) => apart.has(node)).get(false) : alike;
    if (members) outcomes.push({ members, marks });
    for (const node of apart) singular.push(node);
  }

  const folded = foldPatchFindings(
    singular.flatMap(assess),
    singular.map(({ resource }) => resource),
  );
  const { findings, waivers } = applyWaivers(
    {
      findings: [...tree.sources.map(sceneFor).flatMap(assessInstallation), ...folded],
      resources: singular.map(({ resource, placement, source }) =>
        toReportResource(resource, placement, source.inventory.name),
      ),
    },
    choice.waivers,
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
      const scene = sceneFor(source);
      const resources = doubtful.get(source)?.map(({ resource }) => resource) ?? [];
      const described = describeSource(scene, choice, resources);
      const unwaived = outcomes.flatMap(({ members, marks }) =>
        members[0].source === source ? marks.filter(({ isWaived }) => !isWaived) : [],
      );
      described.gaps.push(...uncheckedKeywordGaps(source.inventory.name, unwaived));
      return { scene, ...described };
    }),
    installation: byResource.get(null) ?? [],
    waivers,
    outcomes,
    outcomeAt,
    findingsOf: (node) => ownFindings.get(node) ?? assess(node),
    sceneOf: ({ source }) => sceneFor(source),
  };
}
