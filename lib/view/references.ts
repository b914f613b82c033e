import { catalogueFor } from '../catalogue/for-inventory';
import { armKey } from '../engine/ownership/arm-path';
import { referencesOf, type FieldReference } from '../engine/references';
import { namespaceOf } from '../model/names';
import { operatorOf } from '../model/operators';
import { standsAlone } from '../model/ownership';
import type { Resource } from '../model/resource';
import type { ResourceNode } from './node';
import { nameOf, some } from './paging';
import type { Tree } from './tree';
import type { Reference, ResourceDetail } from './types';

const REFERENCES_SHOWN = 100;

/** A reference by name stays within its source and namespace. */
function keyOf(target: Omit<FieldReference, 'path'>, node: ResourceNode): string {
  const { group, kind, name, armId }: Partial<Record<string, string>> = target;
  const within = armId ? [armKey(armId)] : [namespaceOf(node), group, kind, name];
  return [node.source.inventory.name, ...within].join('\n');
}

/** Each way of naming it: by name, by ARM ID, or through a Secret or ConfigMap that it exports. */
function keysOf(node: ResourceNode): string[] {
  const { group, kind, name, armId, lifecycle } = node.resource;
  const exported = lifecycle.exports.map((each) => ({ ...each, group: '' }));
  return [{ group, kind, name }, ...(armId ? [{ armId }] : []), ...exported].map((own) => keyOf(own, node));
}

const known = new WeakMap<Resource, FieldReference[]>();

function outgoing({ resource, source }: ResourceNode, tree: Tree): FieldReference[] {
  const catalogue = catalogueFor(source.inventory, operatorOf(resource, tree.operators).catalogue);
  const references = known.get(resource) ?? referencesOf(resource.document, catalogue.kind(resource));
  known.set(resource, references);
  return references;
}

function toReference(reference: FieldReference, other: ResourceNode | undefined): Reference {
  const named = 'armId' in reference ? { path: reference.path, name: reference.armId } : reference;
  return { ...named, node: other ? nameOf(other) : null };
}

/** Searches without an index, which the next change of a source would only throw away. */
export function referencesAround(node: ResourceNode, tree: Tree): ResourceDetail['references'] {
  const isNear = (other: ResourceNode): boolean => namespaceOf(other) === namespaceOf(node);
  const others = tree.resources.filter(
    ({ source, resource }) => source === node.source && standsAlone(resource),
  );

  const own = outgoing(node, tree);
  const candidates = own.some((reference) => 'armId' in reference) ? others : others.filter(isNear);
  const byKey = new Map(candidates.flatMap((other) => keysOf(other).map((key) => [key, other] as const)));
  const out = own.map((reference) => toReference(reference, byKey.get(keyOf(reference, node))));

  const keys = new Set(keysOf(node));
  const into = others.flatMap((other) =>
    outgoing(other, tree)
      .filter((reference) => ('armId' in reference || isNear(other)) && keys.has(keyOf(reference, other)))
      .map((reference) => toReference(reference, other)),
  );
  return { out: some(out, REFERENCES_SHOWN), in: some(into, REFERENCES_SHOWN) };
}
