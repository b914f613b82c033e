import type { EffectivePolicy } from '../../model/cascade';
import { UNKNOWN, type Cell, type InventoryRow, type InventoryTable } from '../../model/columns';
import { isAboutInstallation } from '../../model/gap-scope';
import type { Inventory } from '../../model/inventory';
import { describeManagedBy } from '../../model/names';
import type { UpgradeOptions } from '../../model/options';
import { standsAlone } from '../../model/ownership';
import type { ReportGap } from '../../model/report';
import type { Resource } from '../../model/resource';
import { teamOf } from '../../model/team';
import { contextOf } from '../check';
import type { Checkers, SourceContext } from '../operator';
import { policyIn } from '../ownership/cascade';
import { resolveOwners } from '../ownership/resolve';
import { fileNotices } from '../report/file-notices';
import { compareResources } from '../report/order';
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

/** One for each resource of a source, in the order of the report. */
export function rowsOf(context: SourceContext): InventoryRow[] {
  const { inventory, ownerGraph, contexts } = context;
  const unknownPolicy = context.operator.inventory?.explainUnknownPolicy(context) ?? '';
  const fateOf = indexFates(context, unknownPolicy);

  function rowOf(resource: Resource): InventoryRow {
    const { id, namespace, group, kind, name, location, origin } = resource;
    const { operator, catalogue, installed, target } =
      contexts.find((own) => own.operator.name === resource.operator) ?? context;
    const ownership = ownerGraph.get(resource);
    const [manager] = ownership?.link?.managedBy ?? resource.managedBy;
    const { team, isTeamUnknown } = teamOf(resource, inventory);
    const fate = fateOf(resource);
    // A patch, or a copy inside another object, stands for nothing in Azure by itself.
    const isWhole = standsAlone(resource);
    return {
      id,
      cells: {
        environment: { value: inventory.name },
        namespace: namespace === null && origin === 'manifest' ? unknown(NO_NAMESPACE) : { value: namespace },
        team: isTeamUnknown ? unknown(inventory.teams ? NO_TEAM_LABEL : NO_NAMESPACE) : { value: team },
        service: { value: group || null },
        kind: { value: kind, ...(!isWhole && { detail: resource.patch ? 'patch' : 'inside another' }) },
        name: { value: name },
        ...versionCells(resource, catalogue.kind(resource), installed ?? target),
        region: isWhole ? regionCell(resource, context) : NONE,
        ...armCells(resource, ownership?.armPath ?? null),
        credential: (isWhole && operator.inventory?.credentialOf(resource)) || NONE,
        reconcilePolicy: policyCell(isWhole ? policyIn(contexts, resource) : null, unknownPolicy),
        onNamespaceDelete: fate.own,
        alsoDeletedWith: { value: fate.others.join(', ') || null },
        managedBy: { value: manager ? describeManagedBy(manager) : null },
        ...statusCells(resource, inventory.readAt),
        file: { value: location ? `${location.file}:${location.line}` : null },
      },
    };
  }
  return inventory.resources.toSorted(compareResources).map(rowOf);
}

function noticesOf({ type, namespaces, filesRead, gaps }: Inventory, { waivers }: UpgradeOptions): string[] {
  const accepted = gaps.filter((gap) => isAccepted(gap, waivers)).map(({ subject }) => subject);
  return [
    ...(type === 'demo' ? ['Demo data: invented resources, not a cluster.'] : []),
    ...(namespaces ? [`Only these namespaces were read: ${namespaces.join(', ')}.`] : []),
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

export function buildInventoryTable(
  inventories: Inventory[],
  options: UpgradeOptions,
  operators: Checkers,
): InventoryTable {
  return {
    sources: inventories.map((inventory) => {
      const { name, type, readAt, namespaces } = inventory;
      return { name, type, readAt, namespaces, notices: noticesOf(inventory, options) };
    }),
    gaps: inventories.flatMap((inventory) => gapsOf(inventory, options)),
    rows: inventories.flatMap((inventory) =>
      rowsOf(contextOf(inventory, resolveOwners(inventory, operators), options, operators)),
    ),
  };
}
