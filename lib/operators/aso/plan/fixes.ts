import { allRules } from '../../../engine/all-rules';
import type { CheckedSource } from '../../../engine/check';
import { adviceOf, withoutErrata } from '../../../engine/finding-words';
import type { Checkers } from '../../../engine/operator';
import type { Finding } from '../../../model/finding';
import type { UpgradeStep } from '../../../model/plan';
import { laterOf } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { remember } from '../../../model/util/collections';
import { OPERATOR_NAME } from '../keys';
import { dangersOfFinding } from './dangers';
import { formOfFix, mendableError, newFormLines } from './new-manifest';
import { shortWordsOf } from './short-words';
import { createStep, phaseOf, toStepResource, upgradeBringing, type Scheduled } from './step';

const rulesById = remember(
  (operators: Checkers) => new Map(allRules(operators).map((rule) => [rule.id, rule])),
);

export function isRisk({ rule }: Finding, { operators }: CheckedSource): boolean {
  return rulesById(operators).get(rule)?.isRisk ?? false;
}

/** A finding whose fix is the whole step. One that neither blocks nor lies on the way is left to `check`. */
export function scheduleFix(
  finding: Finding,
  resource: Resource | null,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
): Scheduled[] {
  const { severity, release, message, evidence, commands, operator, window } = finding;
  // The upgrades are ASO's. What concerns another operator's releases is due whatever they are.
  const upgrade = (!operator && release && upgradeBringing(release, upgrades)) || null;
  const isDueNow =
    severity === 'blocker' ||
    operator !== undefined ||
    isRisk(finding, checked) ||
    (resource === null && release === null);
  const rule = rulesById(checked.operators).get(finding.rule);
  if (rule?.hasOwnStep || severity === 'info' || (!upgrade && !isDueNow)) return [];

  const opens = window?.from ? laterOf(window.from, checked.installed ?? window.from) : undefined;
  const known = operator
    ? null
    : (finding.earliest ?? opens ?? rule?.earliestFix?.(finding, checked, resource));
  const earliest = known === undefined ? checked.installed : known;
  const step = createStep('fix', message, {
    details: [
      resource && !operator && !rule?.isRisk && resource.operator === OPERATOR_NAME
        ? withoutErrata(finding.note?.summary ?? '')
        : evidence,
      adviceOf(finding),
    ].filter(Boolean),
    ...shortWordsOf(finding, resource),
    dangers: dangersOfFinding(finding, resource && { resource, operator: checked.operator }),
    ...(operator && { operator }),
    earliest,
    resources: resource ? [toStepResource(resource)] : [],
    producer: resource?.managedBy[0] ?? null,
    commands,
    ...(window && { window }),
  });
  // A setting is looked at before the release that gives it a new meaning.
  const phase = resource ? phaseOf(earliest, upgrade) : 'before';
  const newForm = (): string[] => {
    const error = resource && mendableError(resource, finding);
    const form = error && formOfFix(error, finding, checked.installed ?? checked.target);
    return resource && form ? newFormLines(resource, form, checked.catalogue) : [];
  };
  return [{ upgrade, phase, step, newForm, ...(severity === 'blocker' && { whyRequired: message }) }];
}
