import { describe, expect, it } from 'vitest';
import type { Schema } from '../../model/schema';
import { fieldChanges } from './field-changes';

const string: Schema = { type: 'string' };
const object = (fields: Record<string, Schema>, required?: string[]): Schema => ({
  type: 'object',
  fields,
  required,
});
const list = (items: Schema): Schema => ({ type: 'array', items });
const map = (values: Schema): Schema => ({ type: 'object', values });
const pair = object({ key: string, name: string });

describe('the changes between two specs', () => {
  it.each<[Schema, Schema, string, boolean]>([
    [object({}), object({ b: object({ c: pair }) }), 'spec.a.b added (object)', false],
    [object({}), object({ b: string }, ['b']), 'spec.a.b added (string, required)', true],
    [object({ b: list(pair) }), object({}), 'spec.a.b removed (list of object)', true],
    [string, pair, 'spec.a string becomes object {key, name}', true],
    [map(string), list(string), 'spec.a map of string becomes list of string', true],
    [list(string), list({ type: 'integer' }), 'spec.a[] string becomes integer', true],
    [string, { intOrString: true }, 'spec.a string becomes int-or-string', false],
    [string, { ...string, format: 'uuid' }, 'spec.a now has format uuid', true],
    [{ ...string, nullable: true }, string, 'spec.a no longer has nullable', true],
    [string, { ...string, default: 'x' }, 'spec.a now has default "x"', false],
    [list(string), { ...list(string), uniqueItems: true }, 'spec.a now has uniqueItems', true],
    [{ listMapKeys: ['a', 'b'] }, { listMapKeys: ['a'] }, 'spec.a listMapKeys a, b becomes a', true],
    [
      { unchecked: { oneOf: 'sha256:1' } },
      { unchecked: { oneOf: 'sha256:2' } },
      'spec.a changes its oneOf',
      true,
    ],
    [object({}), object({ b: { ...string, default: 'x' } }, ['b']), 'spec.a.b added (string)', false],
    [{ type: 'integer' }, { type: 'number' }, 'spec.a integer becomes number', false],
    [map(pair), map(object({ name: string })), 'spec.a.*.key removed (string)', true],
    [pair, { ...pair, required: ['key'] }, 'spec.a.key now required', true],
    [{ ...pair, required: ['key'] }, pair, 'spec.a.key now optional', false],
    [{ enum: ['x', 'y'] }, { enum: ['y', 'z'] }, 'spec.a loses x; gains z', true],
    [{ enum: ['x'] }, { enum: ['z', 'x'] }, 'spec.a gains z', false],
    [string, { ...string, enum: ['x', 'y'] }, 'spec.a now takes only x, y', true],
    [{ ...string, enum: ['x'] }, string, 'spec.a now takes any value', false],
    [{ minimum: 0 }, { minimum: 1 }, 'spec.a minimum 0 becomes 1', true],
    [{ maxLength: 5 }, { maxLength: 9 }, 'spec.a maxLength 5 becomes 9', false],
    [{ pattern: 'x' }, {}, 'spec.a no longer has a pattern', false],
  ])('finds one between %j and %j', (before, after, line, isBreaking) => {
    const changes = fieldChanges(object({ a: before }), object({ a: after }));
    expect(changes.map((change) => [`${change.path} ${change.summary}`, change.isBreaking])).toEqual([
      [line, isBreaking],
    ]);
  });

  it('takes no notice of the order of an enum', () => {
    expect(fieldChanges({ enum: [1, 2] }, { enum: [2, 1] })).toEqual([]);
  });

  it.each([
    [{}, [], []],
    [{ pools: [{ key: null, name: 'a' }], byName: {} }, ['spec.pools[].name'], []],
    [
      { pools: [{ name: 'a' }, { key: false }] },
      ['spec.pools[].key', 'spec.pools[].name'],
      ['spec.pools[].name'],
    ],
    [{ byName: { any: { key: '' } } }, ['spec.byName.*.key'], ['spec.byName.*.name']],
  ])('marks what %j sets and lacks', (spec, set, missing) => {
    const holding = (entry: Schema) => object({ pools: list(entry), byName: map(entry) });
    const changes = fieldChanges(holding(pair), holding(object({ name: string }, ['name'])), { spec });
    expect(changes.filter(({ isSet }) => isSet).map(({ path }) => path)).toEqual(set);
    expect(changes.filter(({ isMissing }) => isMissing).map(({ path }) => path)).toEqual(missing);
  });
});
