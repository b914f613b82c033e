import type { Catalogue } from '../../../catalogue/catalogue';
import { specHistoryOf } from '../../../catalogue/spec-history';
import type { CheckedSource } from '../../../engine/check';
import { adviceOf, describeNote } from '../../../engine/finding-words';
import type { Finding } from '../../../model/finding';
import type { UpgradeStep } from '../../../model/plan';
import { laterOf } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { schemaAt } from '../../../model/schema';
import { formatPath, toPattern } from '../../../model/util/field-path';
import { OPERATOR_NAME } from '../keys';
import { createStep, upgradeBringing, phaseOf, toStepResource, type Scheduled } from './step';

function firstKnownIn(resource: Resource, path: string | null, catalogue: Catalogue): string | undefined {
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(resource.version?.version ?? '');
  const error = resource.validationErrors.find((entry) => formatPath(entry.path) === path);
  if (!kind || !version || !error) return undefined;
  return specHistoryOf(kind, version).find(([, spec]) => schemaAt(spec, toPattern(error.path).slice(1)))?.[0];
}

function earliestFix(
  { rule, release, path, note }: Finding,
  resource: Resource | null,
  { installed, catalogue }: CheckedSource,
): string | null {
  // The old release accepts only the old form.
  if (rule === 'field-retyped' || rule === 'sync-period' || note?.renamedTo) return release;
  const known = rule === 'field-required' && resource ? firstKnownIn(resource, path, catalogue) : undefined;
  return known ? laterOf(known, installed ?? known) : installed;
}

/** A finding whose remedy is the whole step. One that neither blocks nor lies on the way is left to `check`. */
export function scheduleFix(
  finding: Finding,
  resource: Resource | null,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
): Scheduled[] {
  const { severity, release, message, evidence, commands, operator } = finding;
  // The legs are ASO's. What concerns another operator's releases is due whatever they are.
  const upgrade = (!operator && release && upgradeBringing(release, upgrades)) || null;
  const isDueNow =
    severity === 'blocker' || operator !== undefined || (resource === null && release === null);
  if (severity === 'info' || (!upgrade && !isDueNow)) return [];

  const earliest = operator ? null : (finding.earliest ?? earliestFix(finding, resource, checked));
  const step = createStep('fix', message, {
    details: [
      resource && !operator && resource.operator === OPERATOR_NAME ? describeNote(finding) : evidence,
      adviceOf(finding),
    ].filter(Boolean),
    earliest,
    resources: resource ? [toStepResource(resource)] : [],
    producer: resource?.managedBy[0] ?? null,
    commands,
  });
  // A setting is looked at before the release that gives it a new meaning.
  return [{ upgrade, phase: resource ? phaseOf(earliest, upgrade) : 'before', step }];
}
