import { checkResource, checkingSource, type CheckedSource } from '../../../engine/check';
import type { Checkers } from '../../../engine/operator';
import { reportingOn } from '../../../engine/report/build';
import { splitChartVersion } from '../../../model/charts';
import type { Inventory } from '../../../model/inventory';
import { describeManagedBy, namespaceOf } from '../../../model/names';
import type { UpgradeOptions } from '../../../model/options';
import type { Ownership } from '../../../model/ownership';
import type { Step, UpgradeStep } from '../../../model/plan';
import { compareReleases } from '../../../model/release';
import type { Location, Resource } from '../../../model/resource';
import { NO_TEAM, teamOf } from '../../../model/team';
import type { Ticket, TicketChange, TicketGrouping, Tickets } from '../../../model/ticket';
import { compareText, groupBy } from '../../../model/util/collections';
import { gather, inTurn, type Work } from '../../../model/util/work';
import { upgradesOf } from './build';
import { scheduleFix } from './fixes';
import { scheduleMove } from './moves';
import { isSameAtEveryStage } from './schedule';
import { stagesOf } from './stages';
import { toStepResource } from './step';
import { formOfFix, formOfMove, mendableError, newManifestOf, type Form } from './new-manifest';

interface Change {
  resource: Resource;
  step: Step;
  /** The line to edit, where that is not the resource's first. */
  location?: Location;
  form: Form | null;
  isBlocker: boolean;
  /** Set where each resource gets a Secret of its own, so that one example cannot stand for all. */
  isSingular?: boolean;
}

function changesTo(
  resource: Resource,
  ownership: Ownership,
  upgrades: UpgradeStep[],
  checked: CheckedSource,
): Change[] {
  const today = checked.installed ?? checked.target;
  return stagesOf(resource, upgrades, checked).flatMap(({ resource: staged, move }, index) => {
    const fixes = checkResource(staged, ownership, checked)
      .filter((finding) => index === 0 || !isSameAtEveryStage(finding, resource, checked))
      // What only warns, and has a command, is for whoever runs the plan.
      .filter(({ severity, commands }) => severity === 'blocker' || commands.length === 0)
      .flatMap((finding) => {
        const { location, severity } = finding;
        const error = mendableError(staged, finding);
        const form = error ? formOfFix(error, finding, today) : null;
        const isSingular = error?.problem === 'type';
        return scheduleFix(finding, staged, upgrades, checked).map(({ step }): Change => ({
          resource,
          step,
          location,
          form,
          isSingular,
          isBlocker: severity === 'blocker',
        }));
      });
    if (!move) return fixes;
    const { step } = scheduleMove(staged, move, checked, ownership.link?.fix?.advice);
    const form = formOfMove(move.replacement, today);
    return [...fixes, { resource, step, location: resource.places?.apiVersion, form, isBlocker: true }];
  });
}

function titleOf({ resource, step: { producer } }: Change, by: TicketGrouping, inventory: Inventory): string {
  if (by === 'managed-by' && producer) return describeManagedBy(splitChartVersion(producer).unversioned);
  if (by === 'namespace') return `Namespace ${namespaceOf(resource)}`;
  const { team } = teamOf(resource, inventory);
  return team === NO_TEAM ? 'No team' : `${inventory.teams ? 'Team' : 'Namespace'} ${team}`;
}

/** What is due now comes first, and then what is due soonest. */
function merged(changes: Change[], { catalogue }: CheckedSource): TicketChange[] {
  const alike = groupBy(changes, ({ step, resource, isSingular }) =>
    JSON.stringify({ ...step, resources: isSingular ? resource.id : null }),
  );
  const dueBy = ({ window }: Step): string => window?.before ?? 'v0.0.0';
  return [...alike.values()]
    .map((members): TicketChange => {
      const [{ step, resource, form }] = members;
      return {
        ...step,
        resources: members.map((own) =>
          toStepResource({ ...own.resource, location: own.location ?? own.resource.location }),
        ),
        example: form && newManifestOf(resource, form, catalogue),
      };
    })
    .sort((left, right) => compareReleases(dueBy(left), dueBy(right)));
}

/** Every change that a source's resources need on the way. */
export function changesIn(checked: CheckedSource): Work<Change[]> {
  const upgrades = upgradesOf(checked);
  return gather(checked.ownerGraph, ([resource, ownership]) => {
    const [producer = null] = ownership.link?.managedBy ?? resource.managedBy;
    return changesTo(resource, ownership, upgrades, checked).map((change) => ({
      ...change,
      step: { ...change.step, producer },
    }));
  });
}

function* ticketsOf(
  checked: CheckedSource,
  by: TicketGrouping,
): Work<{ team: string; source: Ticket['sources'][number] }[]> {
  const { inventory, installed, target } = checked;
  const changes = yield* changesIn(checked);
  return yield* gather(
    groupBy(changes, (change) => titleOf(change, by, inventory)),
    ([team, own]) => [
      {
        team,
        source: {
          name: inventory.name,
          readAt: inventory.readAt,
          installed,
          target,
          changes: merged(own, checked),
        },
      },
    ],
  );
}

/** The plan's changes to resources, for the teams that keep their manifests. */
export function* buildingTickets(
  inventories: Inventory[],
  options: UpgradeOptions,
  operators: Checkers,
  by: TicketGrouping,
): Work<Tickets> {
  const checkedSources = yield* inTurn(inventories, (inventory) =>
    checkingSource(inventory, options, operators),
  );
  const { verdict, gaps } = yield* reportingOn(checkedSources, options, operators);
  const parts = yield* inTurn(checkedSources, (checked) => ticketsOf(checked, by));
  const tickets = [...groupBy(parts.flat(), ({ team }) => team)]
    .map(([team, own]) => ({ team, sources: own.map(({ source }) => source) }))
    .sort((left, right) => compareText(left.team, right.team));
  return { verdict, gaps, tickets };
}
