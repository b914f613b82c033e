import { expect, it } from 'vitest';
import type { Schema } from '../../model/schema';
import { validate } from './validate';

it.each<[Schema, unknown, unknown, string]>([
  [{ type: 'integer' }, 2, 2.5, 'must be a whole number'],
  [{ type: 'string', pattern: '(?i)^abc' }, 'ABCd', 'xabc', 'must match (?i)^abc'],
  [{ type: 'string', pattern: 'b+' }, 'abc', 'ac', 'must match b+'],
  [{ type: 'string', maxLength: 2 }, '😀😀', 'abc', 'must be at most 2 characters long'],
  [{ type: 'integer', enum: [12, 24] }, 12, 13, 'must be one of 12, 24'],
  [{ type: 'number', minimum: 1 }, 1, 0.5, 'must be at least 1'],
  [{ type: 'number', multipleOf: 5 }, 10, 11, 'must be a multiple of 5'],
  [{ type: 'array', minItems: 1, items: {} }, [1], [], 'must be at least 1 entries long'],
  [{ type: 'array', items: { type: 'string' } }, ['a'], [null], 'must be a string'],
  [{ type: 'object', values: { type: 'string' } }, { a: null }, { a: 1 }, 'must be a string'],
  [{ type: 'object', fields: { a: {} } }, { a: { any: 1 } }, { b: null }, 'is not a known field'],
])('%j accepts %j and refuses %j', (schema, valid, invalid, constraint) => {
  expect(validate(valid, schema)).toEqual([]);
  expect(validate(invalid, schema)).toMatchObject([{ constraint }]);
});

it('finds what changed beside a part that an accepting schema shares', () => {
  const name: Schema = { type: 'string' };
  const listOf = (size: Schema): Schema => ({
    type: 'array',
    items: { type: 'object', fields: { name, size } },
  });
  const [loose, tight] = [listOf({ type: 'integer' }), listOf({ type: 'integer', maximum: 1 })];
  const value = [
    { name: 'a', size: 1 },
    { name: 'b', size: 2 },
  ];
  expect(validate(value, tight, ['spec'], loose)).toEqual([
    { problem: 'limit', path: ['spec', 1, 'size'], constraint: 'must be at most 1' },
  ]);
});
