import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compact } from './compact';
import type { Resource } from './resource';
import type { JsonObject } from './util/json';

const documentOf = (document: JsonObject) => compact({ document } as Resource).document;

describe('compact', () => {
  it('changes no value, and no order of keys', () => {
    fc.assert(
      fc.property(fc.json(), (text) => {
        const document = { spec: JSON.parse(text) };
        expect(JSON.stringify(documentOf(document))).toBe(JSON.stringify(document));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('tells apart what has the same hash', () => {
    const alike = [
      ...[null, false, 0, -0, 0.5, true, 1].flatMap((value) => [[value], { a: value }, { b: value }]),
      ...['{"a":1,"b":1}', '{"b":1,"a":1}', '{"__proto__":1}', '{"prototype":1}'].map((text) =>
        JSON.parse(text),
      ),
    ];
    for (const spec of alike)
      expect(Object.entries(documentOf({ spec }).spec!)).toEqual(Object.entries(spec));
  });

  it('lets go of what it has seen, once that is large', () => {
    const { spec } = documentOf({ spec: { notes: 'long'.repeat(2 ** 21) } });
    expect(documentOf({ spec }).spec).not.toBe(spec);
  });

  it('makes one object of equal parts', () => {
    // After this, nothing is emptied between the two.
    documentOf({ notes: 'long'.repeat(2 ** 21 + 1) });
    const [one, other] = ['one', 'other'].map((name) =>
      documentOf({ name, spec: { sku: { name: 'Standard_ZRS' }, zones: ['1', '2'] } }),
    );
    expect(one.spec).toBe(other.spec);
  });
});
