import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isSameGraph } from './support/same-graph';

it("agrees with Node's deep equality", () => {
  const value = fc.anything({ key: fc.constantFrom('a', 'b'), values: [fc.nat(1)], maxKeys: 2, maxDepth: 2 });
  fc.assert(
    fc.property(value, value, (left, right) => {
      expect(isSameGraph(left, right)).toBe(isDeepStrictEqual(left, right));
      expect(isSameGraph(left, structuredClone(left))).toBe(true);
    }),
  );
});

it('finds a difference behind a cycle, in a Map and in a Set', () => {
  function family(inMap: number, inSet: number) {
    const parent = { children: new Map(), marks: new Set([inSet]) };
    parent.children.set('child', { parent, inMap });
    return parent;
  }
  const others = [family(0, 0), family(1, 0), family(0, 1)];
  expect(others.map((other) => isSameGraph(family(0, 0), other))).toEqual([true, false, false]);
});
