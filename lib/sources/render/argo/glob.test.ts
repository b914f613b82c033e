import { expect, it } from 'vitest';
import { globMatcher } from './glob';

it.each([
  ['manifests', '*.yaml', 'a/b.yaml', true],
  ['manifests', '{a.yaml,env-{dev,prod}/*}', 'env-prod/x/y.json', true],
  ['manifests', '{a.yaml,b.yaml}', 'axyaml', false],
  ['manifests', '[!a]?.yaml', 'ab.yaml', false],
  ['manifests', '', 'a.yaml', false],
  ['directories', 'apps/*', 'apps/a/b', false],
  ['directories', 'apps/**/b', 'apps/a/b', true],
  ['directories', 'apps/{a,b}', 'apps/a', false],
  ['files', 'envs/*/config.json', 'envs/a/b/config.json', true],
  ['files', 'envs/**/config.json', 'envs/config.json', false],
  ['valueFiles', 'envs/**/*.yaml', 'envs/a.yaml', true],
  ['valueFiles', 'envs/*.yaml', 'envs/a/b.yaml', false],
  ['valueFiles', 'a\\*(b)', 'a*(b)', true],
] as const)('among %s, %s against %s is %s', (dialect, pattern, name, matches) => {
  expect(globMatcher(pattern, dialect)(name)).toBe(matches);
});

it('refuses a pattern that is not closed', () => {
  expect(() => globMatcher('{a,b', 'manifests')).toThrow('{a,b is not a valid pattern');
});
