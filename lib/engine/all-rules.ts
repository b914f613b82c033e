import type { Report } from '../model/report';
import { rulesIn } from './define-rule';
import type { Checkers, OperatorChecks, Rule } from './operator';
import * as index from './rules';

/** What any operator's schemas can show of its own resources. */
export const ENGINE_RULES = rulesIn(index);

/** The engine's rules, and those of the operators. */
export function allRules(operators: readonly OperatorChecks[]): Rule[] {
  return [ENGINE_RULES, ...operators].flatMap((each) => [...each.resourceRules, ...each.sourceRules]);
}

/** The rules that a report's sources were checked by. */
export function rulesOf({ sources }: Report, operators: Checkers): Rule[] {
  const names = new Set(sources.flatMap((source) => source.operators.map(({ name }) => name)));
  return allRules(operators.filter(({ name }) => names.has(name)));
}
