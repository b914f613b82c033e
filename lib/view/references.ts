import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { armKey } from '../engine/ownership/arm-path';
import { nearInAzure } from '../engine/ownership/arm-scopes';
import { referencesOf, type FieldReference } from '../engine/references';
import { namespaceOf } from '../model/names';
import { operatorOf } from '../model/operators';
import { standsAlone } from '../model/ownership';
import type { Resource } from '../model/resource';
import { defineIndex } from '../model/resource-index';
import { remember } from '../model/util/collections';
import type { ResourceNode } from './node';
import { nameOf, some } from './paging';
import { compareInTree } from './subtree';
import type { Tree } from './tree';
import type { NodeName, Reference, ResourceDetail } from './types';

const REFERENCES_SHOWN = 100;

/** A reference by name stays within its namespace. */
function keyOf(target: Omit<FieldReference, 'path'>, from: Resource): string {
  const { group, kind, name, armId }: Partial<Record<string, string>> = target;
  return armId ? armKey(armId) : [namespaceOf(from), group, kind, name].join('\n');
}

/** Each way of naming it: by name, by ARM ID, or through a Secret or ConfigMap that it exports. */
function keysOf(resource: Resource): string[] {
  const { group, kind, name, armId, lifecycle } = resource;
  const exported = lifecycle.exports.map((each) => ({ ...each, group: '' }));
  return [{ group, kind, name }, ...(armId ? [{ armId }] : []), ...exported].map((own) =>
    keyOf(own, resource),
  );
}

const byNamespace = defineIndex((resource) => (standsAlone(resource) ? [namespaceOf(resource)] : []));

function outgoing(resource: Resource, catalogue: Catalogue): FieldReference[] {
  return referencesOf(resource.document, catalogue.kind(resource));
}

/** Of the resources of that catalogue's operator. */
const byTarget = remember((catalogue: Catalogue) =>
  defineIndex((resource) =>
    resource.operator === catalogue.name && standsAlone(resource)
      ? outgoing(resource, catalogue).map((reference) => keyOf(reference, resource))
      : [],
  ),
);

function toReference(reference: FieldReference, other: NodeName | undefined): Reference {
  const named = 'armId' in reference ? { path: reference.path, name: reference.armId } : reference;
  return { ...named, node: other ? nameOf(other) : null };
}

export function referencesAround(
  { resource, source }: ResourceNode,
  tree: Tree,
): ResourceDetail['references'] {
  const { inventory } = source;
  const catalogueOf = (own: Resource): Catalogue =>
    catalogueFor(inventory, operatorOf(own, tree.operators).catalogue);
  const inRows = (resources: Resource[]): ResourceNode[] =>
    resources.map(({ id }) => tree.byId.get(id) as ResourceNode).sort(compareInTree);

  const own = some(outgoing(resource, catalogueOf(resource)), REFERENCES_SHOWN);
  const out = own.items.map((reference) => {
    const key = keyOf(reference, resource);
    const candidates =
      'armId' in reference
        ? nearInAzure(inventory.resources, reference.armId)
        : byNamespace
            .find(inventory.resources, namespaceOf(resource))
            .filter(({ name, lifecycle }) => name === reference.name || lifecycle.exports.length > 0);
    return toReference(reference, inRows(candidates.filter((other) => keysOf(other).includes(key))).at(-1));
  });

  const keys = keysOf(resource);
  const referring = tree.operators.flatMap(({ catalogue }) =>
    byTarget(catalogueFor(inventory, catalogue)).find(inventory.resources, ...keys),
  );
  const into = inRows(referring).flatMap((other) =>
    outgoing(other.resource, catalogueOf(other.resource))
      .filter((reference) => keys.includes(keyOf(reference, other.resource)))
      .map((reference) => toReference(reference, other)),
  );
  return { out: { ...own, items: out }, in: some(into, REFERENCES_SHOWN) };
}
