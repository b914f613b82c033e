import { crdName } from '../../../model/group-kind';
import type { Gap, ManagingObject } from '../../../model/inventory';
import { managedByKey, managedByOf } from '../../../model/managed-by';
import type { ManagedBy, Resource } from '../../../model/resource';
import { groupBy, remember, uniqueBy } from '../../../model/util/collections';
import { asObject, asText } from '../../../model/util/json';
import { failureGaps } from '../../../sources/cluster/api-error';
import type { Crd } from '../../../sources/cluster/kinds';
import { anyObject, collectionPath, type ApiClient } from '../../../sources/cluster/list';
import { canBeSuspended, syncStateOf } from '../../../model/suspension';
import { isDeployer } from '../stalled';
import type { OperatorDeployment } from './types';

const PAGE_SIZE = 50;

function mayBeDeleted({ validationErrors }: Resource): boolean {
  return validationErrors.some(({ problem }) => problem === 'type' || problem === 'kind');
}

// The dashboard asks again at each change, with the same list for each kind that has not changed.
const keyOf = remember(managedByKey);
const managersIn = remember((resources: Resource[]) => {
  const namespacesOf = new Map<ManagedBy, Set<string | null>>();
  for (const { namespace, managedBy } of resources)
    for (const manager of managedBy)
      namespacesOf.set(manager, (namespacesOf.get(manager) ?? new Set()).add(namespace));
  const invalid = resources.filter(({ validationErrors }) => validationErrors.length > 0);
  return {
    managers: Array.from(namespacesOf, ([manager, namespaces]) => ({ manager, namespaces: [...namespaces] })),
    atRisk: invalid.filter(mayBeDeleted).map(({ namespace }) => namespace),
    deployingFixes: uniqueBy(
      invalid.flatMap(({ managedBy }) => managedBy.filter(isDeployer)),
      keyOf,
    ),
  };
});

interface ManagingObjects {
  objects: ManagingObject[];
  gaps: Gap[];
}

// A watch event that changes none of them leaves the list as it is.
const byName = remember((rows: ManagingObject[]) => groupBy(rows, ({ producer }) => producer.name));

/**
 * Those of one kind and namespace, in one list, since a cluster may have a thousand. One that is absent, forbidden or
 * ambiguous is left out: the plan then says that it cannot be suspended.
 */
async function readAlike(
  client: ApiClient,
  managers: [ManagedBy, ...ManagedBy[]],
  crds: Crd[],
): Promise<ManagingObjects> {
  const [first] = managers;
  const crd = crds.find(({ group, kind }) => group === first.group && kind === first.kind);
  if (!crd) return { objects: [], gaps: [] };
  const { rows, error } = await client.list({
    path: collectionPath(`${crd.group}/${crd.listAt[0]}`, crd.plural, first.namespace),
    pageSize: PAGE_SIZE,
    item: anyObject,
    toRow(object): ManagingObject {
      const metadata = asObject(object.metadata);
      return {
        producer: { ...first, name: asText(metadata.name) ?? '' },
        plural: crd.plural,
        namespace: asText(metadata.namespace) ?? '',
        ...syncStateOf(first, object),
        managedBy: managedByOf(metadata),
      };
    },
  });
  const named = error ? [] : managers.map(({ name }) => byName(rows).get(name) ?? []);
  return {
    objects: named.filter(({ length }) => length === 1).flat(),
    gaps: failureGaps(
      error,
      crdName(crd),
      'Whether they sync, and can be suspended for the upgrade, was not checked',
    ),
  };
}

/**
 * What deploys a resource that may need a fix; all that manages resources in each namespace where a plan may have to
 * delete something, and the operator; and what manages those in turn. `unseen` counts those of the first that were not found.
 */
export async function readManagingObjects(
  client: ApiClient,
  lists: Resource[][],
  operators: OperatorDeployment[],
  crds: Crd[],
): Promise<ManagingObjects & { unseen: number }> {
  const groups = lists.map(managersIn);
  const atRisk = new Set(groups.flatMap((group) => group.atRisk));
  const managingAtRisk = groups
    .flatMap(({ managers }) => managers)
    .filter(({ namespaces }) => namespaces.some((namespace) => atRisk.has(namespace)));
  const deployingFixes = groups.flatMap((group) => group.deployingFixes);

  const asked = new Set<string>();
  const parts: ManagingObjects[] = [];
  let level: { managedBy: ManagedBy[] }[] = [
    { managedBy: managingAtRisk.map(({ manager }) => manager) },
    ...(atRisk.size > 0 ? operators : []),
    { managedBy: deployingFixes },
  ];
  while (level.length > 0) {
    const fresh = level
      .flatMap(({ managedBy }) => managedBy)
      .filter((manager) => canBeSuspended(manager) && asked.size < asked.add(keyOf(manager)).size);
    const alike = groupBy(fresh, (manager) => managedByKey({ ...manager, name: '' }));
    const read = await Promise.all([...alike.values()].map((managers) => readAlike(client, managers, crds)));
    parts.push(...read);
    level = read.flatMap(({ objects }) => objects);
  }
  const objects = parts.flatMap((part) => part.objects);
  const seen = new Set(objects.map(({ producer }) => keyOf(producer)));
  return {
    objects,
    gaps: uniqueBy(
      parts.flatMap(({ gaps }) => gaps),
      ({ subject, message }) => subject + message,
    ),
    unseen: new Set(deployingFixes.map(keyOf).filter((key) => !seen.has(key))).size,
  };
}
