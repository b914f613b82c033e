import { expect, it } from 'vitest';
import { compareReleases, parseRelease } from './release';

it.each([
  ['2.20', 'v2.20.0'],
  ['v2.15.1', 'v2.15.1'],
  ['v2.13.0-hcpclusters.9', 'v2.13.0'],
  ['2.0.0-beta.4', 'v2.0.0-beta.4'],
  ['v2.0.0-beta.4-fork.1', 'v2.0.0-beta.4'],
  ['v2.9.0-betafork', 'v2.9.0'],
  ['latest', null],
  ['2', null],
  ['2.7.x', null],
])('parseRelease reads %s as %s', (text, release) => {
  expect(parseRelease(text)).toBe(release);
});

it('orders releases by number, betas first', () => {
  expect(['v2.10.0', 'v2.9.0', 'v2.0.0', 'v2.0.0-beta.5'].sort(compareReleases)).toEqual([
    'v2.0.0-beta.5',
    'v2.0.0',
    'v2.9.0',
    'v2.10.0',
  ]);
});
