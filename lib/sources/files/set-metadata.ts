import path from 'node:path';
import type { Resource } from '../../model/resource';
import { closure } from '../../model/util/closure';
import { once } from '../../model/util/collections';
import type { CheckedFile } from './found';
import { couldSelect } from './json-patches';
import { pointersOf } from './kustomization';

/** The files that a kustomization builds on, directly or through others. */
function filesUnder(holder: CheckedFile, byPath: Map<string, CheckedFile>): Set<string> {
  const reached = closure([holder], ({ key, includes }) =>
    includes.flatMap((entry) => byPath.get(path.resolve(key, '..', entry)) ?? []),
  );
  return new Set([...reached].map(({ file }) => file));
}

/** A base may hold a placeholder where a kustomization over it sets the name, the namespace or other metadata. */
export function allowForSetMetadata(resources: Resource[], files: CheckedFile[]): Resource[] {
  const setters = once(() => {
    const byName = new Map(files.map((file) => [file.file, file]));
    const byPath = new Map(files.map((file) => [file.key, file]));
    for (const file of files) if (file.includes.length > 0) byPath.set(path.dirname(file.key), file);
    return pointersOf(files).flatMap((pointer) => {
      const holder = byName.get(pointer.file);
      if (!holder || pointer.path[0] !== 'metadata') return [];
      // One that lists no resources, such as a component or Flux's own, may be applied to any.
      const under = holder.includes.length > 0 ? once(() => filesUnder(holder, byPath)) : null;
      return { ...pointer, appliesTo: (file: string) => under?.().has(file) ?? true };
    });
  });
  return resources.map((resource) => {
    const { validationErrors, kind, name, location } = resource;
    if (!validationErrors.some((error) => error.path[0] === 'metadata')) return resource;
    const own = setters().filter(
      ({ target, appliesTo }) =>
        couldSelect(target.kind, kind) && couldSelect(target.name, name) && appliesTo(location?.file ?? ''),
    );
    return {
      ...resource,
      validationErrors: validationErrors.filter(
        (error) => !own.some((setter) => setter.path.every((key, index) => key === error.path[index])),
      ),
    };
  });
}
