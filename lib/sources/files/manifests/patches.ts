import { kindKey } from '../../../catalogue/format';
import type { Rejection, Resource } from '../../../model/inventory';
import { isAboutIdentity } from '../../../engine/validate/field-errors';
import { indexNearest } from '../../../engine/ownership/named-owners';
import { groupBy, once } from '../../../model/util/collections';
import { toPattern, valuesAt } from '../../../model/util/field-path';
import { isAboutAField } from './resource';

function nameKey(resource: Resource): string {
  return `${kindKey(resource)}/${resource.name}`;
}

function lacksOwner({ rejections }: Resource): boolean {
  return rejections.some(({ problem, path }) => problem === 'required' && path.join('.') === 'spec.owner');
}

/** Without its kustomization, a patch shows by Kustomize's `$patch`, or by repeating an object without its owner. */
export function looksLikePatch(resources: Resource[]): (resource: Resource) => boolean {
  const owned = once(() => new Set(resources.filter(({ owner }) => owner !== null).map(nameKey)));
  return (resource) =>
    resource.rejections.some(({ path }) => path.at(-1) === '$patch') ||
    ((lacksOwner(resource) || resource.document.spec === undefined) && owned().has(nameKey(resource)));
}

/** A patch names only what it changes, takes a field out with null, and steers the merge with `$` keys. */
function holdsForPatch(rejection: Rejection, { document }: Resource): boolean {
  const { problem, path } = rejection;
  const [value] = valuesAt(document, path);
  if (problem === 'unknown-field') return value !== undefined && !String(path.at(-1)).startsWith('$');
  // With a target, a patch's own name is of no account.
  if (problem === 'null' || isAboutIdentity(rejection)) return false;
  return problem !== 'required' && !(problem === 'limit' && Array.isArray(value));
}

/** A base may leave a field out, or hold a placeholder, for a patch to set. Not every overlay need do so. */
function afterPatches(rejection: Rejection, patches: Resource[]): Rejection[] {
  const { problem, path, acceptedBefore } = rejection;
  const canBeOverridden =
    ['required', 'limit', 'null'].includes(problem) || (problem === 'type' && !acceptedBefore);
  const isSet = ({ document }: Resource): boolean => valuesAt(document, toPattern(path)).length > 0;
  if (!canBeOverridden || isAboutIdentity(rejection) || !patches.some(isSet)) return [rejection];
  return acceptedBefore ? [{ ...rejection, doubt: 'patched' }] : [];
}

function isInReach(patch: Resource, base: Resource): boolean {
  return patch.namespace === null || base.namespace === null || patch.namespace === base.namespace;
}

/** Judges each patch as a part, and each base with what its patches set. `broad` ones go by a selector, not by name. */
export function joinPatches(resources: Resource[], broad: Set<Resource>): Resource[] {
  const patches = resources.filter(({ patch }) => patch);
  if (patches.length === 0) return resources;
  const bases = resources.filter(({ patch }) => !patch);
  const inNamespace = indexNearest(bases, (base) => `${nameKey(base)}/${base.namespace}`);
  const anywhere = indexNearest(bases, nameKey);
  const reaching = groupBy(patches, (patch) => (broad.has(patch) ? kindKey(patch) : nameKey(patch)));

  return resources.map((resource) => {
    if (resource.patch) {
      const key = nameKey(resource);
      const base = inNamespace(`${key}/${resource.namespace}`, resource) ?? anywhere(key, resource);
      const rejections = resource.rejections.filter((rejection) => holdsForPatch(rejection, resource));
      return { ...resource, rejections, patch: { base: base?.id ?? null } };
    }
    if (!resource.rejections.some(isAboutAField)) return resource;
    const own = [nameKey(resource), kindKey(resource)]
      .flatMap((key) => reaching.get(key) ?? [])
      .filter((patch) => isInReach(patch, resource));
    return {
      ...resource,
      rejections: resource.rejections.flatMap((rejection) => afterPatches(rejection, own)),
    };
  });
}
