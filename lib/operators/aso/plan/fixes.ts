import type { Catalogue } from '../../../catalogue/catalogue';
import { laterOf } from '../../../model/release';
import { schemaAt } from '../../../model/schema';
import type { Resource } from '../../../model/inventory';
import { specHistoryOf } from '../../../catalogue/spec-history';
import type { Assessment } from '../../../engine/check';
import { adviceOf, describeNote } from '../../../engine/finding-words';
import type { Finding } from '../../../model/report';
import { formatPath, toPattern } from '../../../model/util/field-path';
import { createStep, legOf, phaseOf, toStepResource, type Scheduled } from './step';
import type { Leg } from '../../../model/plan';

function firstKnownIn(resource: Resource, path: string | null, catalogue: Catalogue): string | undefined {
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(resource.version?.version ?? '');
  const rejection = resource.rejections.find((entry) => formatPath(entry.path) === path);
  if (!kind || !version || !rejection) return undefined;
  return specHistoryOf(kind, version).find(([, spec]) =>
    schemaAt(spec, toPattern(rejection.path).slice(1)),
  )?.[0];
}

function earliestFix(
  { rule, release, path, note }: Finding,
  resource: Resource | null,
  { installed, catalogue }: Assessment,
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
  legs: Leg[],
  assessment: Assessment,
): Scheduled[] {
  const { severity, release, message, evidence, commands, operator } = finding;
  // The legs are ASO's. What concerns another operator's releases is due whatever they are.
  const leg = (!operator && release && legOf(release, legs)) || null;
  const isDueNow =
    severity === 'blocker' || operator !== undefined || (resource === null && release === null);
  if (severity === 'info' || (!leg && !isDueNow)) return [];

  const earliest = operator ? null : (finding.earliest ?? earliestFix(finding, resource, assessment));
  const step = createStep('fix', message, {
    details: [
      resource && !operator && !resource.facts ? describeNote(finding) : evidence,
      adviceOf(finding),
    ].filter(Boolean),
    earliest,
    resources: resource ? [toStepResource(resource)] : [],
    producer: resource?.producers[0] ?? null,
    commands,
  });
  // A setting is looked at before the release that gives it a new meaning.
  return [{ leg, phase: resource ? phaseOf(earliest, leg) : 'before', step }];
}
