import { pairResources } from '../../../engine/diff/pair-resources';
import type { Inventory } from '../../../model/inventory';
import { displayName } from '../../../model/names';
import { installedIn } from '../../../model/operators';
import { covers, isAfter, parseRelease } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { groupBy } from '../../../model/util/collections';
import { count, listSome } from '../../../model/util/words';
import type { Outcome, Problem } from '../../../model/verification';
import { DEPLOYMENTS } from '../cluster/deployment';
import { isCapzHost } from '../conventions';
import { asoDetailsOf } from '../details';
import { awaitsAzure } from '../health';
import { installationOf } from '../installation';
import { ANNOTATIONS, OPERATOR_NAME } from '../keys';
import { SINCE } from '../milestones';
import { failed, notKnownYet, notYet, satisfies, unknown, type VerifyContext } from './context';
import { rolledOutAt } from './operator';

const NAMES_SHOWN = 5;
/** The label came with the migration that reads it. */
const LABELLED_SINCE = SINCE.automaticMigration;
/** For a release without the label: time to win the lease and to start on the resources. */
const SETTLE_SECONDS = 60;

export interface Operated {
  resource: Resource;
  old: Resource | null;
  /** Why the target is not expected to reconcile it. */
  excuse: string | null;
}

function isReconciledBy(resource: Resource, release: string): boolean {
  return satisfies(parseRelease(asoDetailsOf(resource).lastReconciled ?? ''), release);
}

/** ASO leaves alone an object that names another operator's namespace. */
function lacksOperator(resource: Resource, inventory: Inventory): boolean {
  const { operatorNamespace } = asoDetailsOf(resource);
  const operators = installationOf(inventory)?.operators ?? [];
  return (
    operatorNamespace !== null &&
    operators.length > 0 &&
    !operators.some(({ namespace }) => namespace === operatorNamespace) &&
    !inventory.gaps.some(({ subject }) => subject === DEPLOYMENTS)
  );
}

function wasLeftAlone(old: Resource, before: Inventory, target: string): boolean {
  const release = installedIn(before, OPERATOR_NAME);
  // A snapshot from the middle of this upgrade excuses nothing.
  const isTelling = release !== null && !isAfter(LABELLED_SINCE, release) && isAfter(target, release);
  return lacksOperator(old, before) || (isTelling && !isReconciledBy(old, release));
}

function excuseOf(resource: Resource, old: Resource | null, context: VerifyContext): string | null {
  const { catalogue, target, before } = context;
  const kind = catalogue.kind(resource);
  if (resource.lifecycle.isTerminating) return 'being deleted';
  if (isReconciledBy(resource, target)) return null;
  if (kind && !covers(kind.served, target)) return `of a kind that ${target} lacks`;
  const isUntouched = (each: Resource | null): boolean =>
    !each || (!asoDetailsOf(each).isClaimed && each.health?.state !== 'ready');
  if (isUntouched(resource) && isUntouched(old))
    return 'never picked up by ASO, as when the owner is not Ready or the namespace is not watched';
  return old && before && wasLeftAlone(old, before, target)
    ? 'not reconciled before the upgrade either'
    : null;
}

export function operatedResources(context: VerifyContext): Operated[] {
  const { inventory, before } = context;
  const olds = new Map(
    before ? pairResources(before, inventory).map(({ current, old }) => [current, old]) : [],
  );
  return inventory.resources
    .filter((each) => each.origin === 'cluster' && each.operator === OPERATOR_NAME && !isCapzHost(each))
    .map((resource) => {
      const old = olds.get(resource) ?? null;
      return { resource, old, excuse: excuseOf(resource, old, context) };
    });
}

function describeSome(members: Operated[], what: string): string {
  const names = members.map(({ resource }) => displayName(resource));
  return `${count(members.length, 'resource')} ${what}: ${listSome(names, NAMES_SHOWN)}.`;
}

function reconcileProblem({ resource }: Operated, { inventory, target }: VerifyContext): Problem[] {
  if (lacksOperator(resource, inventory)) {
    const message = `No operator runs in ${asoDetailsOf(resource).operatorNamespace}, which ${ANNOTATIONS.operatorNamespace} names, so none reconciles them.`;
    return [failed(message, displayName(resource))];
  }
  if (isAfter(LABELLED_SINCE, target) || isReconciledBy(resource, target)) return [];
  const message = `Not reconciled by ${target} yet. To leave out a namespace that ASO no longer watches, name the others with -n.`;
  return [notYet(message, displayName(resource))];
}

/** ASO labels each object that it has claimed before it looks at the policy, so also one that is `skip`. */
export function checkReconciled(operated: Operated[], context: VerifyContext): Outcome {
  const { target, inventory } = context;
  const expected = operated.filter(({ excuse }) => excuse === null);
  const problems = expected.flatMap((each) => reconcileProblem(each, context));
  const notes = [...groupBy(operated, ({ excuse }) => excuse)].flatMap(([excuse, members]) =>
    excuse === null ? [] : `Left out: ${describeSome(members, excuse)}`,
  );
  if (!isAfter(LABELLED_SINCE, target))
    return { summary: `${count(expected.length, 'resource')}, by ${target}.`, problems, notes };

  const seconds = (Date.parse(inventory.readAt) - rolledOutAt(context)) / 1000;
  const tooEarly = `It is too early to tell: ${target} gets ${SETTLE_SECONDS} seconds after its rollout to report failures.`;
  return {
    summary: `Only from ${LABELLED_SINCE} does ASO mark what it has reconciled. A Ready condition may still be the earlier release's.`,
    problems:
      expected.length > 0 && seconds < SETTLE_SECONDS ? [...problems, notKnownYet(tooEarly)] : problems,
    notes,
    isSkipped: true,
  };
}

function isFailing(resource: Resource | null): boolean {
  return resource?.health?.state === 'error' || resource?.health?.state === 'warning';
}

/** To have waited for Azure excuses no failure. */
function failedBefore({ resource, old }: Operated): boolean {
  if (!old || !isFailing(old)) return false;
  return !awaitsAzure(old) || awaitsAzure(resource) || !isFailing(resource);
}

function healthProblem(operated: Operated, { before, target }: VerifyContext): Problem[] {
  const { resource, old, excuse } = operated;
  const { state, reason } = resource.health ?? {};
  const [name, cause] = [displayName(resource), reason ?? 'no reason given'];
  if (state === 'ready' || failedBefore(operated) || resource.lifecycle.isTerminating) return [];
  if (!isFailing(resource)) {
    // A spec that was changed a moment ago is on its way; one that never had a status is nobody's work.
    const isUnderWay = excuse === null && (state === 'progressing' || old?.health?.state === 'ready');
    return isUnderWay ? [notKnownYet('Still being reconciled.', name)] : [];
  }
  // ASO retries a Warning, and gives up on an Error.
  const isFinal = state === 'error' && (isAfter(LABELLED_SINCE, target) || isReconciledBy(resource, target));
  if (before) return [(isFinal ? failed : notYet)(`Newly failing: ${cause}.`, name)];
  const message = `Failing: ${cause}. Only --before can tell whether that is new.`;
  return [(isFinal ? unknown : notKnownYet)(message, name)];
}

/**
 * In a large cluster something is always in its periodic sync. So `seenReady` keeps, from look to look, what has been
 * Ready under the target, and that may be busy again.
 */
export function checkHealth(operated: Operated[], context: VerifyContext, seenReady: Set<string>): Outcome {
  const { target } = context;
  const ready = operated.filter(({ resource }) => resource.health?.state === 'ready');
  for (const { resource } of ready)
    if (isAfter(LABELLED_SINCE, target) || isReconciledBy(resource, target)) seenReady.add(resource.id);
  const stillFailing = operated.filter((each) => isFailing(each.resource) && failedBefore(each));
  return {
    summary: `${ready.length.toLocaleString('en')} of ${count(operated.length, 'resource')} Ready, and none newly failing.`,
    problems: operated
      .filter(({ resource }) => isFailing(resource) || !seenReady.has(resource.id))
      .flatMap((each) => healthProblem(each, context)),
    notes: stillFailing.length > 0 ? [describeSome(stillFailing, 'failing before the upgrade too')] : [],
  };
}
