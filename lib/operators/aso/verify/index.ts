import { catalogueFor } from '../../../catalogue/for-inventory';
import { buildDiff } from '../../../engine/diff/build';
import { pairSources } from '../../../engine/diff/pair-sources';
import type { Checkers } from '../../../engine/operator';
import { buildReport } from '../../../engine/report/build';
import type { Gap, GapReason, Inventory } from '../../../model/inventory';
import { count } from '../../../model/util/words';
import {
  VERIFICATION_SCHEMA_VERSION,
  worstOf,
  type CheckId,
  type Outcome,
  type SourceVerification,
  type VerifyCheck,
} from '../../../model/verification';
import type { Verifier, VerifyRequest } from '../../operator';
import { checkChanges } from './changes';
import { mergeProblems, notKnownYet, unknown, type VerifyContext } from './context';
import { checkCrds } from './crds';
import { checkBlockers, checkStoredVersions } from './findings';
import { observe, observedIn } from './observe';
import { checkOperator } from './operator';
import { checkHealth, checkReconciled, operatedResources } from './resources';
import { checkWebhook } from './webhook';

/** An upgrade causes these for a while. */
const PASSING: GapReason[] = ['conversion-webhook', 'unreadable', 'unreachable'];
/** The operator's check speaks of these. */
const OF_THE_RELEASE: GapReason[] = ['installed-unknown', 'operator-not-found', 'downgrade'];

const AWAITS_ROLLOUT: Outcome = {
  summary: 'Waits for the rollout.',
  problems: [],
  notes: [],
  isSkipped: true,
};

function toCheck(id: CheckId, { summary, problems, notes, isSkipped }: Outcome): VerifyCheck {
  if (problems.length === 0)
    return { id, verdict: isSkipped ? 'skipped' : 'passed', summary, problems, notes };
  return { id, verdict: worstOf(problems), summary: '', problems: mergeProblems(problems), notes };
}

function checkRead({ resources, namespaces }: Inventory, gaps: Gap[]): Outcome {
  return {
    summary: `${count(resources.length, 'resource')}, in ${namespaces?.join(', ') ?? 'all namespaces'}.`,
    problems: gaps
      .filter(({ reason }) => !OF_THE_RELEASE.includes(reason))
      .map(({ reason, subject, message }) =>
        (PASSING.includes(reason) ? notKnownYet : unknown)(message, subject),
      ),
    notes: [],
  };
}

function checksOf(
  context: VerifyContext,
  request: VerifyRequest,
  operators: Checkers,
  seenReady: Set<string>,
): VerifyCheck[] {
  const { inventory, before, target } = context;
  const operator = toCheck('operator', checkOperator(context));
  const ofRollout = [
    operator,
    toCheck('crds', checkCrds(context)),
    toCheck('webhook', checkWebhook(context)),
  ];
  if (request.isRolloutOnly) return ofRollout;

  const isRolledOut = operator.verdict !== 'failed';
  const onceRolledOut = (check: () => Outcome): Outcome => (isRolledOut ? check() : AWAITS_ROLLOUT);
  const ofEveryResource = (check: () => Outcome): Outcome => {
    const outcome = onceRolledOut(check);
    if (!isRolledOut || inventory.unread.length === 0) return outcome;
    return { ...outcome, problems: [...outcome.problems, unknown('Not every kind could be read.')] };
  };
  // The operator's check has seen to it that this is the release, or a patch of it.
  const report = buildReport([inventory], { ...request.options, from: target }, operators);
  const diff = before ? buildDiff([before], [inventory], request.options, operators).sources[0] : undefined;
  const changes = checkChanges(diff);
  if (request.before && !before) changes.problems.push(unknown('The snapshot does not hold this cluster.'));
  if (before && inventory.unread.length > 0) changes.problems.push(unknown('Not every kind could be read.'));
  const operated = operatedResources(context);
  const said = new Set(ofRollout.flatMap(({ problems }) => problems.flatMap(({ subjects }) => subjects)));
  const gaps = (isRolledOut ? report.gaps : inventory.gaps).filter(
    ({ reason, subject }) => !said.has(subject) || reason === 'conversion-webhook',
  );
  return [
    ...ofRollout,
    toCheck(
      'reconciled',
      ofEveryResource(() => checkReconciled(operated, context)),
    ),
    toCheck(
      'health',
      ofEveryResource(() => checkHealth(operated, context, seenReady)),
    ),
    toCheck('changes', changes),
    toCheck(
      'blockers',
      ofEveryResource(() => checkBlockers(report, context)),
    ),
    toCheck(
      'stored-versions',
      onceRolledOut(() => checkStoredVersions(report, context)),
    ),
    toCheck('read', checkRead(inventory, gaps)),
  ];
}

export const verifier: Verifier = {
  discover: observe,
  start(request, operators) {
    const { target, from } = request.options;
    const seenReady = new Set<string>();

    function verifySource(inventory: Inventory, before: Inventory | null): SourceVerification {
      const { name, readAt, namespaces, reader, gaps } = inventory;
      const observed = observedIn(inventory);
      const catalogue = catalogueFor(inventory, operators[0].catalogue);
      const checks = observed
        ? checksOf({ inventory, observed, before, target, from, catalogue }, request, operators, seenReady)
        : [toCheck('read', checkRead(inventory, gaps))];
      return { name, verdict: worstOf(checks), readAt, namespaces, reader, checks };
    }

    return (inventories) => {
      const befores = new Map(pairSources(request.before ?? [], inventories).map(([old, now]) => [now, old]));
      const sources = inventories.map((inventory) => verifySource(inventory, befores.get(inventory) ?? null));
      return { schemaVersion: VERIFICATION_SCHEMA_VERSION, verdict: worstOf(sources), target, sources };
    };
  },
};
