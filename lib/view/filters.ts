import { holds, parseCondition } from '../engine/inventory/query';
import { memoize } from '../model/util/collections';
import { teamsAt, valuesAt } from './cells';
import type { CheckedTree, Outcome } from './checked-tree';
import type { ResourceNode } from './node';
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

/** In the tree's order. */
export function matchingNodes(checked: CheckedTree, filters: Partial<Filters>): ResourceNode[] {
  const { tree, outcomeAt } = checked;
  if (!isFiltering(filters)) return tree.resources;
  const teams = filters.team ? teamsAt(checked) : [];
  const conditions = splitWhere(filters.where)
    .map(parseCondition)
    .map((condition) => ({
      values: valuesAt(checked, condition.column),
      accepts: memoize((value: string | null) => holds(condition, { value })),
    }));
  const words = searchWords(filters.q);
  // Null where the outcome fails; else the words that its findings do not supply.
  const wordsLeft = memoize((outcome: Outcome | undefined) => {
    if (!outcome || !outcomePasses(outcome, filters)) return null;
    const text = outcome.summaries.map(({ rule, path }) => `${rule} ${path ?? ''}`.toLowerCase()).join(' ');
    return words.filter((word) => !text.includes(word));
  });
  return tree.resources.filter(
    ({ index, namespace, traits }) =>
      passes(filters.namespace, namespace) &&
      passes(filters.producer, traits.producer) &&
      passes(filters.team, teams[index]?.team) &&
      conditions.every(({ values, accepts }) => accepts(values[index] ?? null)) &&
      wordsLeft(outcomeAt[index])?.every((word) => traits.searchText.includes(word)),
  );
}
