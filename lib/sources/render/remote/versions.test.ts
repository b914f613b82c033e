import { expect, it } from 'vitest';
import { newestOf } from './versions';

const VERSIONS = ['main', '0.9', '1.2.0', 'v1.2.5', '1.10.0', '2.0.0+build.1', '2.1.0-rc.1'];

it.each([
  [undefined, '2.0.0+build.1'],
  ['1.2.0', '1.2.0'],
  ['1.2.5', 'v1.2.5'],
  ['v1.10.0', '1.10.0'],
  ['0.9.0', '0.9'],
  ['1.2', 'v1.2.5'],
  ['1.x', '1.10.0'],
  ['~1.2.0', 'v1.2.5'],
  ['>= 1.0.0, < 1.10.0', 'v1.2.5'],
  ['^1.0.0, != 1.10.0', 'v1.2.5'],
  ['1.0 - 1.5', 'v1.2.5'],
  ['<1 || 1.2.0', '1.2.0'],
  ['>=1.0.0-0', '2.1.0-rc.1'],
  ['>=1.0-0', '2.1.0-rc.1'],
  ['3.x', undefined],
  ['stable', undefined],
  ['${VERSION}', undefined],
  ['>=1.0.0 <${LIMIT}', undefined],
])('%s gives %s', (range, newest) => {
  expect(newestOf(VERSIONS, range)).toBe(newest);
});
