import type { Report } from '../../model/report';
import { uniqueBy } from '../../model/util/collections';
import type { Checkers, Rule } from '../operator';
import { alreadyInvalid } from './already-invalid';
import { explicitNull } from './explicit-null';
import { fieldRemoved } from './field-removed';
import { fieldRequired } from './field-required';
import { fieldRetyped } from './field-retyped';
import { keywordUnchecked } from './keyword-unchecked';
import { kindRemoved } from './kind-removed';
import { needsUpgrade } from './needs-upgrade';
import { ownerCycle } from './owner-cycle';
import { repeatedKey } from './repeated-key';
import { statusFieldRemoved } from './status-field-removed';
import { valueRejected } from './value-rejected';
import { valueUnverified } from './value-unverified';
import { versionReferenced } from './version-referenced';
import { versionRemoved } from './version-removed';

/** What any operator's schemas can show of its own resources. */
export const SCHEMA_RULES: Rule[] = [
  kindRemoved,
  versionRemoved,
  fieldRemoved,
  fieldRetyped,
  fieldRequired,
  valueRejected,
  valueUnverified,
  alreadyInvalid,
  explicitNull,
  keywordUnchecked,
  needsUpgrade,
  ownerCycle,
  repeatedKey,
  statusFieldRemoved,
];

/** The rules that a report's sources were checked by. */
export function rulesOf({ sources }: Report, operators: Checkers): Pick<Rule, 'id' | 'description'>[] {
  const names = new Set(sources.flatMap((source) => source.operators.map(({ name }) => name)));
  const own = operators
    .filter(({ name }) => names.has(name))
    .flatMap((each) => [...each.resourceRules, ...each.sourceRules]);
  return uniqueBy([...SCHEMA_RULES, versionReferenced, ...own], ({ id }) => id);
}
