import { adviceOf, unwaived } from '../../../engine/finding-words';
import type { Finding } from '../../../model/finding';
import { crdName } from '../../../model/group-kind';
import { displayName } from '../../../model/names';
import type { Report } from '../../../model/report';
import type { Outcome } from '../../../model/verification';
import { cleanupFor } from '../cleanup';
import { storedVersionRemoved } from '../rules';
import { refusalsOfNextStep } from '../stored-versions';
import { failed, notYet, unknown, type VerifyContext } from './context';

/** What the running release refuses. The webhook has a check of its own, and another operator is not the upgrade's. */
export function checkBlockers({ findings, resources }: Report, { target }: VerifyContext): Outcome {
  const names = new Map(resources.map((resource) => [resource.id, displayName(resource)]));
  const isBroken = ({ severity, release, operator, resource }: Finding): boolean =>
    severity === 'blocker' && operator === undefined && (resource !== null || release !== null);
  const broken = findings.filter(isBroken);
  const open = unwaived(broken);
  return {
    summary: `No blocker up to ${target}${broken.length > open.length ? ', but for waived ones' : ''}.`,
    problems: open.map(({ rule, message, resource, subject }) =>
      failed(
        `${message} aso-ready check has the fix (${rule}).`,
        names.get(resource ?? '') ?? subject ?? undefined,
      ),
    ),
    notes: [],
  };
}

export function checkStoredVersions({ findings }: Report, context: VerifyContext): Outcome {
  const { observed: installation, target, catalogue } = context;
  if (!installation.crds)
    return { summary: '', problems: [unknown('The CRDs could not be listed.')], notes: [] };
  const outlook = { installation, installed: target, target, catalogue };
  const { next, refusals } = refusalsOfNextStep(outlook);
  if (!next)
    return { summary: `No release after ${target} is known.`, problems: [], notes: [], isSkipped: true };

  const found = refusals.flatMap((refusal) =>
    findings
      .filter(({ rule, subject }) => rule === storedVersionRemoved.id && subject === crdName(refusal.kind))
      .filter(({ release }) => release === refusal.release)
      .map((finding) => ({ refusal, finding })),
  );
  const open = found.filter(({ refusal, finding }) => refusal.isConfirmed && !finding.waiver);
  return {
    summary:
      found.length > 0
        ? `No stored version is known to block ${next}, unless waived.`
        : `No stored version blocks ${next}.`,
    problems: open.map(({ refusal, finding }) =>
      (cleanupFor(refusal, outlook).isAutomatic ? notYet : failed)(
        `${next} will be refused while status.storedVersions names ${refusal.versions.join(' and ')}. ${adviceOf(finding)}`,
        crdName(refusal.kind),
        finding.commands,
      ),
    ),
    notes: found.filter((each) => !open.includes(each)).map(({ finding }) => finding.message),
  };
}
