import type { Rejection } from '../../../model/inventory';
import { formatPath } from '../../../model/util/field-path';
import { evidenceOf, isStored } from './evidence';
import { noteOnRejection } from './notes';
import type { FindingNote, Impact, Observation, Rule, Subject } from '../../operator';
import { standingOf, type Standing } from './upgrade-impact';

export interface Rejected extends Subject {
  rejection: Rejection;
  path: string;
  note: FindingNote | null;
}

/** A manifest can only fail to apply. A live object also fails once the operator cannot decode it. */
function impactOf({ rejection: { problem, mayBeStale }, resource, path }: Rejected): Impact {
  const cannotDecode = problem === 'kind' || problem === 'type' || path === 'spec.originalVersion';
  return isStored(resource) && cannotDecode && !mayBeStale ? 'reconcile' : 'apply';
}

type Wording = Pick<Observation, 'message' | 'remedy'> & Partial<Observation>;

interface Definition extends Pick<Rule, 'id' | 'description'> {
  appliesTo: (rejection: Rejection, standing: Standing) => boolean;
  explain: (rejected: Rejected) => Wording;
}

/** A rule that reports some of the rejections that were found as a resource was read. */
export function defineRejectionRule({ appliesTo, explain, ...rule }: Definition): Rule {
  function observe(subject: Subject, rejection: Rejection): Observation[] {
    const standing = standingOf(rejection, subject);
    if (!appliesTo(rejection, standing)) return [];
    // Only a release's change is certain of a variable: what it holds today is not known.
    if (rejection.doubt === 'variable' && !standing?.startsWith('breaks')) return [];
    const note = noteOnRejection(subject.catalogue, subject.resource, rejection);
    const rejected = { ...subject, rejection, note, path: formatPath(rejection.path) };
    const isCertain = !rejection.mayBeStale && rejection.doubt !== 'patched';
    const blocks = (standing === 'breaks' || standing === 'already-invalid') && isCertain;
    return [
      {
        severity: blocks ? 'blocker' : 'warning',
        release: rejection.from,
        until: rejection.until,
        impact: impactOf(rejected),
        path: rejected.path,
        evidence: evidenceOf(rejection, subject.resource),
        note,
        ...explain(rejected),
      },
    ];
  }
  function check(subject: Subject): Observation[] {
    const observations: Observation[] = [];
    for (const rejection of subject.resource.rejections) observations.push(...observe(subject, rejection));
    return observations;
  }
  return { ...rule, check };
}

/** Selects the rejections of one sort that a release ahead causes. */
export function causedBy(problem: Rejection['problem']): Definition['appliesTo'] {
  return (rejection, standing) =>
    rejection.problem === problem && standing !== null && standing.startsWith('breaks');
}
