import { kindKey } from '../../model/group-kind';
import { isAboutIdentity } from '../../model/predicates';
import type { Resource, ValidationError } from '../../model/resource';
import { once } from '../../model/util/collections';
import { valuesAt } from '../../model/util/field-path';
import type { CheckedFile } from './found';

/** Kustomize's own, which Flux and Argo CD use too. */
export const PATCH_LISTS = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];

function nameKey(resource: Resource): string {
  return `${kindKey(resource)}/${resource.name}`;
}

function lacksOwner({ validationErrors }: Resource): boolean {
  return validationErrors.some(
    ({ problem, path }) => problem === 'required' && path.join('.') === 'spec.owner',
  );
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

/** A patch that no build has applied is checked for what it sets. */
export function asPatch(resource: Resource): Resource {
  const validationErrors = resource.validationErrors.filter((error) => holdsForPatch(error, resource));
  return { ...resource, validationErrors, patch: { base: null } };
}

export function asPatches(file: CheckedFile): CheckedFile {
  return { ...file, resources: file.resources.map(asPatch) };
}

/** Where nothing lists it, a patch shows by Kustomize's `$patch`, or by repeating an object without its owner. */
export function patchMarker(all: Resource[]): (resource: Resource) => Resource {
  const owned = once(() => {
    const whole = all.filter(({ owner }) => owner !== null);
    return new Set(
      whole.flatMap((own) => [own, ...(own.writtenAs ?? [])].map(({ name }) => nameKey({ ...own, name }))),
    );
  });
  const looksLikePatch = (resource: Resource): boolean =>
    resource.validationErrors.some(({ path }) => path.at(-1) === '$patch') ||
    ((lacksOwner(resource) || resource.document.spec === undefined) && owned().has(nameKey(resource)));
  // What was rendered has places, and is no patch whatever it looks like.
  return (resource) => (!resource.places && looksLikePatch(resource) ? asPatch(resource) : resource);
}
