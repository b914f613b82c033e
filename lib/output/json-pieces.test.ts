import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonPieces, LazyList } from './json-pieces';
import { chunksOf, textOf } from './pieces';

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.jsonValue({ maxDepth: 1 }),
    fc.dictionary(fc.string(), fc.option(tie('value'), { nil: undefined }), { maxKeys: 3 }),
    fc.array(fc.option(tie('value'), { nil: undefined }), { maxLength: 3 }),
    fc
      .tuple(fc.jsonValue({ maxDepth: 2 }), fc.integer({ min: 49, max: 151 }))
      .map(([item, length]) => Array.from({ length }, () => item)),
  ),
}));

it.each([0, 2])('writes what JSON.stringify does, with an indent of %i', (indent) => {
  fc.assert(
    fc.property(value, (own) => {
      expect(textOf(chunksOf(jsonPieces(own, indent)))).toBe(JSON.stringify(own, null, indent));
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('makes the items of a lazy list only as they are written', () => {
  let made = 0;
  const rows = new LazyList(Array.from({ length: 100_000 }), () => ({ number: (made += 1) }));
  let first;
  for (first of chunksOf(jsonPieces({ rows }, 2))) if (first) break;
  expect(first).toMatch(/^\{\n {2}"rows": \[\n {4}\{\n {6}"number": 1\n/);
  expect(made).toBeLessThan(5000);
});
