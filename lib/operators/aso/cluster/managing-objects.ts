import { crdName } from '../../../model/group-kind';
import type { Gap, ManagingObject } from '../../../model/inventory';
import { managedByKey, managedByOf } from '../../../model/managed-by';
import type { ManagedBy, Resource } from '../../../model/resource';
import { groupBy, remember, uniqueBy } from '../../../model/util/collections';
import { asObject, asText } from '../../../model/util/json';
import { failureGaps } from '../../../sources/cluster/api-error';
import type { Crd } from '../../../sources/cluster/kinds';
import { anyObject, collectionPath, type ApiClient } from '../../../sources/cluster/list';
import { canBeSuspended, switchStateOf } from '../suspension';
import type { OperatorDeployment } from './types';

const PAGE_SIZE = 10;

function mayBeDeleted({ validationErrors }: Resource): boolean {
  return validationErrors.some(({ problem }) => problem === 'type' || problem === 'kind');
}

// The dashboard asks again at each change, with the same list for each kind that has not changed.
const keyOf = remember(managedByKey);
const byNamespace = remember((resources: Resource[]) =>
  Array.from(
    groupBy(resources, ({ namespace }) => namespace),
    ([namespace, own]) => ({
      namespace,
      isAtRisk: own.some(mayBeDeleted),
      managedBy: uniqueBy(
        own.flatMap(({ managedBy }) => managedBy.filter(canBeSuspended)),
        managedByKey,
      ),
    }),
  ).filter(({ isAtRisk, managedBy }) => isAtRisk || managedBy.length > 0),
);

interface ManagingObjects {
  objects: ManagingObject[];
  gaps: Gap[];
}

/** Nothing where it is absent, forbidden or ambiguous: the plan then says that it cannot be suspended. */
async function readManagingObject(
  client: ApiClient,
  manager: ManagedBy,
  crds: Crd[],
): Promise<ManagingObjects> {
  const crd = crds.find(({ group, kind }) => group === manager.group && kind === manager.kind);
  if (!crd) return { objects: [], gaps: [] };
  const { rows, error } = await client.list({
    path: collectionPath(`${crd.group}/${crd.listAt[0]}`, crd.plural, manager.namespace),
    pageSize: PAGE_SIZE,
    query: { fieldSelector: `metadata.name=${manager.name.replace(/[\\,=]/g, '\\$&')}` },
    revision: JSON.stringify(manager),
    item: anyObject,
    toRow: (object): ManagingObject => ({
      producer: manager,
      plural: crd.plural,
      namespace: asText(asObject(object.metadata).namespace) ?? '',
      switchState: switchStateOf(manager, object),
      managedBy: managedByOf(asObject(object.metadata)),
    }),
  });
  return {
    objects: !error && rows.length === 1 ? rows : [],
    gaps: failureGaps(error, crdName(crd), 'Whether they can be suspended for the upgrade was not checked'),
  };
}

/** What manages the resources, and what manages that in turn, in each namespace where a plan may have to delete something; and the operator's. */
export async function readManagingObjects(
  client: ApiClient,
  lists: Resource[][],
  operators: OperatorDeployment[],
  crds: Crd[],
): Promise<ManagingObjects> {
  const groups = lists.flatMap(byNamespace);
  const namespaces = new Set(groups.filter(({ isAtRisk }) => isAtRisk).map(({ namespace }) => namespace));

  const asked = new Set<string>();
  const parts: ManagingObjects[] = [];
  let level: { managedBy: ManagedBy[] }[] = [
    ...groups.filter(({ namespace }) => namespaces.has(namespace)),
    ...(namespaces.size > 0 ? operators : []),
  ];
  while (level.length > 0) {
    const fresh = level
      .flatMap(({ managedBy }) => managedBy)
      .filter((manager) => canBeSuspended(manager) && asked.size < asked.add(keyOf(manager)).size);
    const read = await Promise.all(fresh.map((manager) => readManagingObject(client, manager, crds)));
    parts.push(...read);
    level = read.flatMap(({ objects }) => objects);
  }
  return { objects: parts.flatMap(({ objects }) => objects), gaps: parts.flatMap(({ gaps }) => gaps) };
}
