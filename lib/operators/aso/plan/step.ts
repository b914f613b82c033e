import type { Action, UpgradeStep, Step, StepResource } from '../../../model/plan';
import { isAfter } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { groupBy } from '../../../model/util/collections';

/** The order of work around one upgrade. What is `last` comes when all else of the upgrade step is done. */
export const PHASES = [
  'before',
  'backup',
  'just-before',
  'snapshot',
  'upgrade',
  'rollout',
  'after',
  'last',
  // Only if the upgrade step is given up.
  'rollback',
] as const;

export interface Scheduled {
  /** Null for what is due whatever the target. */
  upgrade: UpgradeStep | null;
  phase: (typeof PHASES)[number];
  step: Step;
  /** Set where it makes the release that the upgrade starts from a required version: those that would do as well. */
  anyOf?: string[];
  /** Set on what blocks its upgrade: the reason to give, should it make a version required. */
  whyRequired?: string;
  /** Asked of only the first of like steps. */
  newForm?: () => string[];
}

export function createStep(action: Action, title: string, rest: Partial<Step> = {}): Step {
  return { action, title, details: [], earliest: null, resources: [], producer: null, commands: [], ...rest };
}

export function toStepResource({ id, group, kind, namespace, name, location }: Resource): StepResource {
  return { id, group, kind, namespace, name, ...(location && { location }) };
}

/** The upgrade with which a release arrives; undefined for one that is behind, or beyond the target. */
export function upgradeBringing(release: string, upgrades: UpgradeStep[]): UpgradeStep | undefined {
  return upgrades.find(({ from, to }) => (from === null || isAfter(release, from)) && !isAfter(release, to));
}

/** A fix that the starting release cannot take yet goes with the upgrade. */
export function phaseOf(earliest: string | null, upgrade: UpgradeStep | null): Scheduled['phase'] {
  return earliest && upgrade?.from && isAfter(earliest, upgrade.from) ? 'after' : 'before';
}

/** Steps that differ only in their resources become one: 400 findings from one chart are one fix. */
export function mergeAlike(scheduled: Scheduled[]): Step[] {
  const alike = groupBy(scheduled, ({ step }) => JSON.stringify({ ...step, resources: null }));
  return [...alike.values()].map((members) => {
    const newForm = members[0].newForm?.() ?? [];
    return {
      ...members[0].step,
      resources: members.flatMap(({ step }) => step.resources),
      ...(newForm.length > 0 && { newForm }),
    };
  });
}
