import { isDeepStrictEqual } from 'node:util';

/**
 * Deep strict equality that compares each pair of objects once. Node's own compares a pair again on every path to it,
 * which is slow where nodes point to their parents. The keys of a Map are matched by identity.
 */
export function isSameGraph(left: unknown, right: unknown, seen = new Map<object, Set<object>>()): boolean {
  if (Object.is(left, right)) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  if (Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  const partners = seen.get(left) ?? new Set();
  if (partners.has(right)) return true;
  seen.set(left, partners.add(right));

  const isPlain = Array.isArray(left) || Object.getPrototypeOf(left) === Object.prototype;
  if (!isPlain && !(left instanceof Map)) return isDeepStrictEqual(left, right);
  const [ours, theirs] = [left, right].map((each) =>
    each instanceof Map ? each : new Map(Object.entries(each)),
  );
  return (
    ours.size === theirs.size &&
    [...ours].every(([key, value]) => theirs.has(key) && isSameGraph(value, theirs.get(key), seen))
  );
}
