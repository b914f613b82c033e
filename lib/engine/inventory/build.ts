import { mapValues } from 'es-toolkit/object';
import type { EffectivePolicy } from '../../model/cascade';
import {
  COLUMN_KEYS,
  UNKNOWN,
  type Cell,
  type Column,
  type InventoryRow,
  type InventoryTable,
} from '../../model/columns';
import { isAboutInstallation } from '../../model/gap-scope';
import type { Inventory } from '../../model/inventory';
import { describeManagedBy } from '../../model/names';
import type { UpgradeOptions } from '../../model/options';
import { standsAlone } from '../../model/ownership';
import type { ReportGap } from '../../model/report';
import type { Resource } from '../../model/resource';
import { teamOf } from '../../model/team';
import { memoize, once } from '../../model/util/collections';
import { finish, gather, inTurn, type Work } from '../../model/util/work';
import { contextOf } from '../check';
import type { Checkers, OperatorContext, SourceContext } from '../operator';
import { policyIn } from '../ownership/cascade';
import { resolvingOwners } from '../ownership/resolve';
import { fileNotices } from '../report/file-notices';
import { compareResources } from '../report/order';
import { scopeNotices } from '../report/scope-notices';
import { isAccepted } from '../report/waivers';
import { armCells, NONE, regionCell, statusCells, unknown, versionCells } from './cells';
import { indexFates } from './namespace-deletion';

const NO_NAMESPACE = 'The manifest sets none. Whatever applies it decides.';
const NO_TEAM_LABEL =
  'It has no usable team label, and its Namespace was not read. Name that manifest too, or grant get and list on namespaces.';

const POLICY_PLACES: Partial<Record<EffectivePolicy['from'], string>> = {
  object: 'its annotation',
  namespace: "its namespace's",
  operator: "the operator's",
};

function policyCell(policy: EffectivePolicy | null, note: string): Cell {
  if (!policy) return NONE;
  if (policy.from === 'assumed') return { value: UNKNOWN, detail: 'manage by default', note };
  const detail = POLICY_PLACES[policy.from];
  return { value: policy.value, ...(detail && { detail }) };
}

/** The cells of a row are read one after another, and several come from one computation. */
function rememberLast<Cells>(compute: (resource: Resource) => Cells): (resource: Resource) => Cells {
  let last: { resource: Resource; cells: Cells } | undefined;
  return (resource) => {
    if (last?.resource !== resource) last = { resource, cells: compute(resource) };
    return last.cells;
  };
}

/** How each column is read. A page asks for a few, and pays for no other. */
export function cellReaders(context: SourceContext): Record<Column, (resource: Resource) => Cell> {
  const { inventory, ownerGraph, contexts } = context;
  const unknownPolicy = once(() => context.operator.inventory?.explainUnknownPolicy(context) ?? '');
  const fates = once(() => indexFates(context, unknownPolicy()));
  const ownContext = (resource: Resource): OperatorContext =>
    contexts.find(({ operator }) => operator.name === resource.operator) ?? context;
  const versions = rememberLast((resource: Resource) => {
    const { catalogue, installed, target } = ownContext(resource);
    return versionCells(resource, catalogue.kind(resource), installed ?? target);
  });
  const arm = rememberLast((resource: Resource) =>
    armCells(resource, ownerGraph.get(resource)?.armPath ?? null),
  );
  const status = rememberLast((resource: Resource) => statusCells(resource, inventory.readAt));

  // A patch, or a copy inside another object, does not stand alone, and so for nothing in Azure.
  return {
    environment: () => ({ value: inventory.name }),
    namespace: ({ namespace, origin }) =>
      namespace === null && origin === 'manifest' ? unknown(NO_NAMESPACE) : { value: namespace },
    team(resource) {
      const { team, isTeamUnknown } = teamOf(resource, inventory);
      return isTeamUnknown ? unknown(inventory.teams ? NO_TEAM_LABEL : NO_NAMESPACE) : { value: team };
    },
    service: ({ group }) => ({ value: group || null }),
    kind: (resource) => ({
      value: resource.kind,
      ...(!standsAlone(resource) && { detail: resource.patch ? 'patch' : 'inside another' }),
    }),
    name: ({ name }) => ({ value: name }),
    apiVersion: (resource) => versions(resource).apiVersion,
    newestApiVersion: (resource) => versions(resource).newestApiVersion,
    stability: (resource) => versions(resource).stability,
    removedIn: (resource) => versions(resource).removedIn,
    region: (resource) => (standsAlone(resource) ? regionCell(resource, context) : NONE),
    subscription: (resource) => arm(resource).subscription,
    resourceGroup: (resource) => arm(resource).resourceGroup,
    armId: (resource) => arm(resource).armId,
    credential: (resource) =>
      (standsAlone(resource) && ownContext(resource).operator.inventory?.credentialOf(resource)) || NONE,
    reconcilePolicy: (resource) =>
      policyCell(standsAlone(resource) ? policyIn(contexts, resource) : null, unknownPolicy()),
    onNamespaceDelete: (resource) => fates().own(resource),
    alsoDeletedWith: (resource) => fates().others(resource),
    managedBy(resource) {
      const [manager] = ownerGraph.get(resource)?.link?.managedBy ?? resource.managedBy;
      return { value: manager ? describeManagedBy(manager) : null };
    },
    health: (resource) => status(resource).health,
    age: (resource) => status(resource).age,
    created: (resource) => status(resource).created,
    file: ({ location }) => ({ value: location ? `${location.file}:${location.line}` : null }),
  };
}

/** Most values repeat from row to row, so each such cell is kept once. */
function sharingCells(read: (resource: Resource) => Cell): (resource: Resource) => Cell {
  const byValue = memoize((value: Cell['value']): Cell => ({ value }));
  return (resource) => {
    const cell = read(resource);
    return cell.detail || cell.note ? cell : byValue(cell.value);
  };
}

/** One for each resource of a source, in the order of the report. */
function* rowsOf(inventory: Inventory, options: UpgradeOptions, operators: Checkers): Work<InventoryRow[]> {
  const context = contextOf(inventory, yield* resolvingOwners(inventory, operators), options, operators);
  const readers = mapValues(cellReaders(context), sharingCells);
  yield;
  // An object that gains this many keys one by one becomes a hash table, of eight times the size.
  const blank = Object.fromEntries(COLUMN_KEYS.map((column) => [column, NONE])) as InventoryRow['cells'];
  return yield* gather(inventory.resources.toSorted(compareResources), (resource) => {
    const cells = { ...blank };
    for (const column of COLUMN_KEYS) cells[column] = readers[column](resource);
    return [{ id: resource.id, cells }];
  });
}

function noticesOf(inventory: Inventory, { waivers }: UpgradeOptions): string[] {
  const { filesRead, gaps } = inventory;
  const accepted = gaps.filter((gap) => isAccepted(gap, waivers)).map(({ subject }) => subject);
  return [
    ...scopeNotices(inventory),
    ...fileNotices(filesRead ?? {}),
    ...(accepted.length > 0 ? [`Accepted as unread: ${[...new Set(accepted)].join(', ')}.`] : []),
  ];
}

/** A resource of a kind that the catalogue lacks is listed all the same. */
function gapsOf({ name, type, gaps }: Inventory, { waivers }: UpgradeOptions): ReportGap[] {
  return gaps
    .filter((gap) => gap.reason !== 'unknown-kind' && !isAboutInstallation(gap, type === 'manifests'))
    .filter((gap) => !isAccepted(gap, waivers))
    .map((gap) => ({ source: name, ...gap }));
}

export function* buildingInventoryTable(
  inventories: Inventory[],
  options: UpgradeOptions,
  operators: Checkers,
): Work<InventoryTable> {
  const rows = yield* inTurn(inventories, (inventory) => rowsOf(inventory, options, operators));
  return {
    sources: inventories.map((inventory) => {
      const { name, type, readAt, namespaces } = inventory;
      return { name, type, readAt, namespaces, notices: noticesOf(inventory, options) };
    }),
    gaps: inventories.flatMap((inventory) => gapsOf(inventory, options)),
    rows: rows.flat(),
  };
}

export function buildInventoryTable(...given: Parameters<typeof buildingInventoryTable>): InventoryTable {
  return finish(buildingInventoryTable(...given));
}
