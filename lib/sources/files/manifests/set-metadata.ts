import type { Resource } from '../../../model/inventory';
import { once } from '../../../model/util/collections';
import type { Pointer } from './found';
import { couldSelect } from './json-patches';
import type { JudgedFile } from './checked-file';

/** A file's key, followed by relative steps, in one spelling. */
function resolve(key: string, steps = ''): string {
  const segments: string[] = [];
  for (const segment of `${key}/${steps}`.split(/[\\/]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments.join('/');
}

/** The files that a kustomization builds on, directly or through others. */
function filesUnder(holder: JudgedFile, byPath: Map<string, JudgedFile>): Set<string> {
  const reached = new Set([holder]);
  for (const { key, includes } of reached) {
    for (const entry of includes) {
      const included = byPath.get(resolve(key, `../${entry}`));
      if (included) reached.add(included);
    }
  }
  return new Set([...reached].map(({ file }) => file));
}

/** A base may hold a placeholder where a kustomization over it sets the name, the namespace or other metadata. */
export function allowForSetMetadata(
  resources: Resource[],
  files: JudgedFile[],
  pointers: () => Pointer[],
): Resource[] {
  const setters = once(() => {
    const byName = new Map(files.map((file) => [file.file, file]));
    const byPath = new Map(files.map((file) => [resolve(file.key), file]));
    for (const file of files) if (file.includes.length > 0) byPath.set(resolve(file.key, '..'), file);
    return pointers().flatMap((pointer) => {
      const holder = byName.get(pointer.file);
      if (!holder || pointer.path[0] !== 'metadata') return [];
      // One that lists no resources, such as a component or Flux's own, may be applied to any.
      const under = holder.includes.length > 0 ? once(() => filesUnder(holder, byPath)) : null;
      return { ...pointer, reaches: (file: string) => under?.().has(file) ?? true };
    });
  });
  return resources.map((resource) => {
    const { rejections, kind, name, location } = resource;
    if (!rejections.some((rejection) => rejection.path[0] === 'metadata')) return resource;
    const own = setters().filter(
      ({ target, reaches }) =>
        couldSelect(target.kind, kind) && couldSelect(target.name, name) && reaches(location?.file ?? ''),
    );
    return {
      ...resource,
      rejections: rejections.filter(
        (rejection) =>
          !own.some((setter) => setter.path.every((key, index) => key === rejection.path[index])),
      ),
    };
  });
}
