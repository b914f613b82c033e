import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FILE_RULES, INSTALLATION_RULES, RESOURCE_RULES } from '.';

const rules = [...RESOURCE_RULES, ...FILE_RULES, ...INSTALLATION_RULES];

it('every rule has a file, a test and a place in the registry', () => {
  const files = readdirSync(import.meta.dirname).filter(
    (name) => name.endsWith('.ts') && !name.startsWith('index.'),
  );
  expect(files.sort()).toEqual(rules.flatMap(({ id }) => [`${id}.ts`, `${id}.test.ts`]).sort());
});

it('docs/rules.md describes every rule', () => {
  const manual = readFileSync(new URL('../../docs/rules.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  expect(rules.filter(({ id, description }) => !manual.includes(`| \`${id}\` | ${description} |`))).toEqual(
    [],
  );
});
