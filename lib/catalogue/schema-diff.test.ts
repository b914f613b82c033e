import { expect, it } from 'vitest';
import type { Schema } from '../model/schema';
import { diffSchemas } from './schema-diff';

const text: Schema = { type: 'string' };
const requiring = (a: Schema): Schema => ({ type: 'object', fields: { a }, required: ['a'] });

it.each<[Schema, Schema, string]>([
  [text, { ...text, format: 'date' }, 'limited'],
  [{ ...text, nullable: true }, text, 'limited'],
  [text, { ...text, unchecked: { oneOf: 'sha256:1' } }, 'limited'],
  [text, { ...text, root: { unchecked: { oneOf: 'sha256:1' } } }, 'limited'],
  [{ type: 'array' }, { type: 'array', listMapKeys: ['name'] }, 'limited'],
  [{ intOrString: true }, text, 'retyped'],
  [{}, { intOrString: true }, 'retyped'],
  [requiring({ ...text, default: 'a' }), requiring(text), 'required'],
])('%j to %j can reject a value, and the way back cannot', (loose, tight, change) => {
  expect(diffSchemas(loose, tight, ['spec'])).toMatchObject([{ change }]);
  expect(diffSchemas(tight, loose, ['spec'])).toEqual([]);
  expect(diffSchemas(tight, structuredClone(tight), ['spec'])).toEqual([]);
});
