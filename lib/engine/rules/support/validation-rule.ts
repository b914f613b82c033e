import type { FindingNote, Impact, Observation } from '../../../model/finding';
import { isStored } from '../../../model/predicates';
import type { ValidationError } from '../../../model/resource';
import { formatPath } from '../../../model/util/field-path';
import type { ResourceContext, Rule } from '../../operator';
import { evidenceOf } from './evidence';
import { noteOnError } from './notes';
import { upgradeImpactOf, type UpgradeImpact } from './upgrade-impact';

export interface InvalidField extends ResourceContext {
  error: ValidationError;
  path: string;
  note: FindingNote | null;
}

/** A manifest can only fail to apply. A live object also fails once the operator cannot decode it. */
function impactOf({ error: { problem, mayBeStale }, resource, path }: InvalidField): Impact {
  const cannotDecode = problem === 'kind' || problem === 'type' || path === 'spec.originalVersion';
  return isStored(resource) && cannotDecode && !mayBeStale ? 'reconcile' : 'apply';
}

type Wording = Pick<Observation, 'message' | 'remedy'> & Partial<Observation>;

interface Definition extends Pick<Rule, 'id' | 'description'> {
  appliesTo: (error: ValidationError, upgradeImpact: UpgradeImpact) => boolean;
  explain: (invalid: InvalidField) => Wording;
}

/** A rule that reports some of the rejections that were found as a resource was read. */
export function defineValidationRule({ appliesTo, explain, ...rule }: Definition): Rule {
  function observe(subject: ResourceContext, error: ValidationError): Observation[] {
    const upgradeImpact = upgradeImpactOf(error, subject);
    if (!appliesTo(error, upgradeImpact)) return [];
    // Only a release's change is certain of a variable: what it holds today is not known.
    if (error.doubt === 'variable' && !upgradeImpact?.startsWith('breaks')) return [];
    const note = noteOnError(subject.catalogue, subject.resource, error);
    const invalid = { ...subject, error, note, path: formatPath(error.path) };
    const isCertain = !error.mayBeStale && error.doubt !== 'patched';
    const blocks = (upgradeImpact === 'breaks' || upgradeImpact === 'already-invalid') && isCertain;
    return [
      {
        severity: blocks ? 'blocker' : 'warning',
        release: error.from,
        until: error.until,
        impact: impactOf(invalid),
        path: invalid.path,
        evidence: evidenceOf(error, subject.resource),
        note,
        ...explain(invalid),
      },
    ];
  }
  function check(subject: ResourceContext): Observation[] {
    const observations: Observation[] = [];
    for (const error of subject.resource.validationErrors) observations.push(...observe(subject, error));
    return observations;
  }
  return { ...rule, check };
}

/** Selects the rejections of one sort that a release ahead causes. */
export function causedBy(problem: ValidationError['problem']): Definition['appliesTo'] {
  return (error, upgradeImpact) =>
    error.problem === problem && upgradeImpact !== null && upgradeImpact.startsWith('breaks');
}
