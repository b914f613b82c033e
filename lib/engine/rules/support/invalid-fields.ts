import type { Impact } from '../../../model/finding';
import { isStored } from '../../../model/predicates';
import type { Resource, ValidationError } from '../../../model/resource';
import { formatPath } from '../../../model/util/field-path';
import type { ChangeWindow } from '../../../model/window';
import type { Facts } from '../../define-rule';
import type { ResourceContext } from '../../operator';
import { evidenceOf } from './evidence';
import { noteOnError } from './notes';
import { upgradeImpactOf, type UpgradeImpact } from './upgrade-impact';

export interface InvalidField extends ResourceContext {
  error: ValidationError;
  facts: Facts & { path: string; evidence: string };
}

type Selector = (error: ValidationError, upgradeImpact: NonNullable<UpgradeImpact>) => boolean;

/** A manifest can only fail to apply. A live object also fails once the operator cannot decode it. */
function impactOf({ problem, mayBeStale }: ValidationError, resource: Resource, path: string): Impact {
  const cannotDecode = problem === 'kind' || problem === 'type' || path === 'spec.originalVersion';
  return isStored(resource) && cannotDecode && !mayBeStale ? 'reconcile' : 'apply';
}

/** Some of the validation errors that were found as the resource was read. */
export function invalidFields(context: ResourceContext, isSelected: Selector): InvalidField[] {
  const { resource, catalogue } = context;
  const found: InvalidField[] = [];
  for (const error of resource.validationErrors) {
    const upgradeImpact = upgradeImpactOf(error, context);
    if (upgradeImpact === null || !isSelected(error, upgradeImpact)) continue;
    // Only a release's change is certain of a variable: what it holds today is not known.
    if (error.doubt === 'variable' && !upgradeImpact.startsWith('breaks')) continue;
    const path = formatPath(error.path);
    const isCertain = !error.mayBeStale && error.doubt !== 'patched';
    const facts = {
      severity: isCertain && upgradeImpact !== 'breaks-on-the-way' ? undefined : ('warning' as const),
      release: error.from,
      until: error.until,
      impact: impactOf(error, resource, path),
      path,
      evidence: evidenceOf(error, context),
      note: noteOnError(catalogue, resource, error),
      window: upgradeImpact.startsWith('breaks') ? { from: null, before: error.from } : undefined,
    };
    found.push({ error, facts, ...context });
  }
  return found;
}

/** For a change that the release before does not accept. */
export function withTheUpgrade({ error }: InvalidField): ChangeWindow {
  return { from: error.from, before: error.from };
}

/** Selects the errors of one sort that a release ahead causes. */
export function causedBy(problem: ValidationError['problem']): Selector {
  return (error, upgradeImpact) => error.problem === problem && upgradeImpact.startsWith('breaks');
}
