import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitItems } from './split-items';

function split(text: string, chunkSize: number) {
  const items: string[] = [];
  const { write, end } = splitItems((item) => items.push(item));
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += chunkSize)
    write(bytes.subarray(start, start + chunkSize));
  return { items, rest: end() };
}

it('finds the items of a list, wherever its bytes are cut', () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\,[]{}é😀', '"items":[') });
  const value = fc.oneof(fc.jsonValue(), tricky, fc.dictionary(tricky, tricky));
  fc.assert(
    fc.property(
      fc.array(value),
      value,
      fc.nat(2),
      fc.integer({ min: 1, max: 40 }),
      (items, other, indent, size) => {
        const list = { before: other, items, metadata: { items: [other] } };
        const found = split(JSON.stringify(list, null, indent), size);
        expect(found.items.map((text) => JSON.stringify(JSON.parse(text)))).toEqual(
          items.map((item) => JSON.stringify(item)),
        );
        expect(JSON.stringify(JSON.parse(found.rest))).toBe(
          JSON.stringify({ ...list, items: items.map(() => 0) }),
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it.each(['{"items":[{},{}', '{"items":[{},,{}]}', '{"items":[{},]}', '{"items":[{}}}', '{"items":[{} {}]}'])(
  'leaves a part of %s that does not parse',
  (text) => {
    const { items, rest } = split(text, 3);
    expect(() => [...items, rest].map((part) => JSON.parse(part))).toThrow(SyntaxError);
  },
);
