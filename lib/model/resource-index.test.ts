import fc from 'fast-check';
import { expect, it } from 'vitest';
import { differenceOf, FEW, inOrderOf } from './difference';
import type { Resource } from './resource';
import { defineIndex, handOverIndexes } from './resource-index';
import { resort } from './util/resort';

const resourcesUpTo = (length: number) =>
  Array.from({ length }, (_, at) => ({ name: String(at * 37) }) as Resource);
const ALL = resourcesUpTo(30);
const DIGITS = [...'0123456789'];

it('answers as a search of the list does, for a list and each of its earlier states', () => {
  const byDigit = defineIndex(({ name }) => [...name]);
  fc.assert(
    fc.property(fc.array(fc.subarray(ALL), { minLength: 2 }), fc.subarray(DIGITS), (states, digits) => {
      function expectRight(list: Resource[]) {
        const having = (wanted: string[]) =>
          list.filter(({ name }) => wanted.some((each) => name.includes(each)));
        expect(byDigit.find(list, ...digits)).toEqual(having(digits));
        expect(byDigit.several(list)).toHaveLength(DIGITS.filter((each) => having([each]).length > 1).length);
      }
      for (const [at, list] of states.entries()) {
        if (at > 0) handOverIndexes(states[at - 1], list, differenceOf(states[at - 1], list));
        expectRight(list);
      }
      states.forEach(expectRight);
    }),
  );
});

it('reads only what has changed', () => {
  const read: Resource[] = [];
  const byName = defineIndex((resource) => (read.push(resource), [resource.name]));
  const [before, after] = [ALL.slice(1), ALL.slice(0, -1)];
  byName.find(before, '0');
  read.length = 0;
  handOverIndexes(before, after, differenceOf(before, after));
  expect([byName.find(after, '0'), read]).toEqual([[ALL[0]], [ALL.at(-1), ALL[0]]]);
});

it.each([3, FEW * 3])('keeps the order with %i changes', (size) => {
  const all = resourcesUpTo(size * 2);
  const [even, odd] = [0, 1].map((rest) => all.filter((_, at) => at % 2 === rest));
  expect(inOrderOf(odd, [...all, ...all].reverse())).toEqual(odd);
  const compare = (left: Resource, right: Resource) => Number(left.name) - Number(right.name);
  expect(resort([...even], even.slice(0, 1), odd.toReversed(), compare)).toEqual(all.slice(1));
});
