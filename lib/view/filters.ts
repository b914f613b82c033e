import { escapeRegExp } from 'es-toolkit/string';
import { holds, parseCondition } from '../engine/inventory/query';
import { memoize } from '../model/util/collections';
import { columnOf, teamOfNode } from './cells';
import type { CheckedTree, Outcome } from './checked-tree';
import type { Nodes, ResourceNode } from './node';
import { ABSENT, isFiltering, splitWhere, type Filters } from './state';
import type { FindingSummary } from './types';

/** The worst first. */
export const LEVELS = ['blocker', 'warning', 'waived', 'info'] as const;

/** `a[].b` for `a[2].b`. */
export function anyIndex(path: string): string {
  return path.replace(/\[\d+\]/g, '[]');
}

function passes(wanted: string | undefined, value: string | null | undefined): boolean {
  return !wanted || wanted === (value ?? ABSENT);
}

export function levelOf({ isWaived, severity }: FindingSummary): (typeof LEVELS)[number] {
  return isWaived ? 'waived' : severity;
}

/** These four filters must hold of one and the same finding. */
export function findingPasses(
  finding: FindingSummary,
  { severity, rule, release, path }: Partial<Filters>,
): boolean {
  return (
    passes(severity, levelOf(finding)) &&
    passes(rule, finding.rule) &&
    passes(release, finding.release) &&
    (!path || passes(path, finding.path && anyIndex(finding.path)))
  );
}

/** The filters that are the same for all of an outcome's members. */
export function outcomePasses({ members: [first], summaries }: Outcome, filters: Partial<Filters>): boolean {
  const { severity, rule, release, path, kind, version, health } = filters;
  const { resource, traits } = first;
  if (!passes(kind, traits.kindKey) || !passes(version, resource.version?.version)) return false;
  if (health && (!resource.health || first.isUnready === (health === 'ready'))) return false;
  if (severity === 'none') return summaries.length === 0 && !rule && !release && !path;
  return (
    !(severity || rule || release || path) || summaries.some((finding) => findingPasses(finding, filters))
  );
}

export function searchWords(q = ''): string[] {
  return q.toLowerCase().split(/\s+/).filter(Boolean);
}

function testOf(checked: CheckedTree, filters: Partial<Filters>): (node: ResourceNode) => boolean {
  const conditions = splitWhere(filters.where)
    .map(parseCondition)
    .map((condition) => ({
      valueOf: columnOf(checked, condition.column),
      accepts: memoize((value: string | null) => holds(condition, { value })),
    }));
  const words = searchWords(filters.q).map((word) => new RegExp(escapeRegExp(word), 'i'));
  // Null where the outcome fails; else the words that neither its findings nor its kind supply.
  const wordsLeft = memoize((outcome: Outcome | undefined) => {
    if (!outcome || !outcomePasses(outcome, filters)) return null;
    const { kind, group, version } = outcome.members[0].resource;
    const texts = [
      kind,
      group,
      version?.version,
      ...outcome.summaries.flatMap(({ rule, path }) => [rule, path]),
    ];
    return words.filter((word) => !word.test(texts.join(' ')));
  });
  const hasWord = ({ name, namespace, traits, resource }: ResourceNode, word: RegExp): boolean =>
    word.test(name) ||
    word.test(namespace ?? '') ||
    word.test(traits.producer ?? '') ||
    word.test(resource.armId ?? '') ||
    word.test(resource.location?.file ?? '');
  return (node) =>
    passes(filters.namespace, node.namespace) &&
    passes(filters.producer, node.traits.producer) &&
    (wordsLeft(checked.outcomeOf(node))?.every((word) => hasWord(node, word)) ?? false) &&
    (!filters.team || filters.team === teamOfNode(node)) &&
    conditions.every(({ valueOf, accepts }) => accepts(valueOf(node)));
}

/** For each subtree that has any, in order. Where all of one match, the list is its own, so what is known of that holds. */
export function matchesBySubtree(checked: CheckedTree, filters: Partial<Filters>): Nodes[] {
  const all = checked.tree.subtrees.map(({ resources }) => resources);
  if (!isFiltering(filters)) return all;
  const isMatch = testOf(checked, filters);
  return all
    .map((resources) => {
      const matches = resources.filter(isMatch) as Nodes;
      return matches.length < resources.length ? matches : resources;
    })
    .filter(({ length }) => length > 0);
}

/** In the tree's order. */
export function matchingNodes(checked: CheckedTree, filters: Partial<Filters>): ResourceNode[] {
  return matchesBySubtree(checked, filters).flat();
}

/** Those of a list of all resources that match, in its order. */
export function matchingAmong(
  all: ResourceNode[],
  checked: CheckedTree,
  filters: Partial<Filters>,
): ResourceNode[] {
  return isFiltering(filters) ? all.filter(testOf(checked, filters)) : all;
}
