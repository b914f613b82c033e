import { kindKey } from '../../model/group-kind';
import { indexNearest } from '../../model/nearest-file';
import { isAboutAField, isAboutIdentity } from '../../model/predicates';
import type { Resource, ValidationError } from '../../model/resource';
import { groupBy, once } from '../../model/util/collections';
import { toPattern, valuesAt } from '../../model/util/field-path';

function nameKey(resource: Resource): string {
  return `${kindKey(resource)}/${resource.name}`;
}

function lacksOwner({ validationErrors }: Resource): boolean {
  return validationErrors.some(
    ({ problem, path }) => problem === 'required' && path.join('.') === 'spec.owner',
  );
}

/** Without its kustomization, a patch shows by Kustomize's `$patch`, or by repeating an object without its owner. */
export function looksLikePatch(resources: Resource[]): (resource: Resource) => boolean {
  const owned = once(() => new Set(resources.filter(({ owner }) => owner !== null).map(nameKey)));
  return (resource) =>
    resource.validationErrors.some(({ path }) => path.at(-1) === '$patch') ||
    ((lacksOwner(resource) || resource.document.spec === undefined) && owned().has(nameKey(resource)));
}

/** A patch names only what it changes, takes a field out with null, and steers the merge with `$` keys. */
function holdsForPatch(error: ValidationError, { document }: Resource): boolean {
  const { problem, path } = error;
  const [value] = valuesAt(document, path);
  if (problem === 'unknown-field') return value !== undefined && !String(path.at(-1)).startsWith('$');
  // With a target, a patch's own name is of no account.
  if (problem === 'null' || isAboutIdentity(error)) return false;
  return problem !== 'required' && !(problem === 'limit' && Array.isArray(value));
}

/** A base may leave a field out, or hold a placeholder, for a patch to set. Not every overlay need do so. */
function afterPatches(error: ValidationError, patches: Resource[]): ValidationError[] {
  const { problem, path, acceptedBefore } = error;
  const canBeOverridden =
    ['required', 'limit', 'null'].includes(problem) || (problem === 'type' && !acceptedBefore);
  const isSet = ({ document }: Resource): boolean => valuesAt(document, toPattern(path)).length > 0;
  if (!canBeOverridden || isAboutIdentity(error) || !patches.some(isSet)) return [error];
  return acceptedBefore ? [{ ...error, doubt: 'patched' }] : [];
}

function couldApply(patch: Resource, base: Resource): boolean {
  return patch.namespace === null || base.namespace === null || patch.namespace === base.namespace;
}

/** Checks each patch as a part, and each base with what its patches set. `broad` ones go by a selector, not by name. */
export function joinPatches(resources: Resource[], broad: Set<Resource>): Resource[] {
  const patches = resources.filter(({ patch }) => patch);
  if (patches.length === 0) return resources;
  const bases = resources.filter(({ patch }) => !patch);
  const inNamespace = indexNearest(bases, (base) => `${nameKey(base)}/${base.namespace}`);
  const anywhere = indexNearest(bases, nameKey);
  const byTarget = groupBy(patches, (patch) => (broad.has(patch) ? kindKey(patch) : nameKey(patch)));

  return resources.map((resource) => {
    if (resource.patch) {
      const key = nameKey(resource);
      const base = inNamespace(`${key}/${resource.namespace}`, resource) ?? anywhere(key, resource);
      const validationErrors = resource.validationErrors.filter((error) => holdsForPatch(error, resource));
      return { ...resource, validationErrors, patch: { base: base?.id ?? null } };
    }
    if (!resource.validationErrors.some(isAboutAField)) return resource;
    const own = [nameKey(resource), kindKey(resource)]
      .flatMap((key) => byTarget.get(key) ?? [])
      .filter((patch) => couldApply(patch, resource));
    return {
      ...resource,
      validationErrors: resource.validationErrors.flatMap((error) => afterPatches(error, own)),
    };
  });
}
