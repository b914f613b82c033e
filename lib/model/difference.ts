import type { Resource } from './resource';

export interface Difference {
  gone: Resource[];
  come: Resource[];
}

/** By identity, so a changed resource is in both. It is quick where the two lists begin and end alike. */
export function differenceOf(before: Resource[], after: Resource[]): Difference {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  const gone = new Set(before.slice(head, before.length - tail));
  const come = after.slice(head, after.length - tail).filter((resource) => !gone.delete(resource));
  return { gone: [...gone], come };
}
