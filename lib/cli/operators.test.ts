import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { RULES_MANUAL, withRuleTables } from '../../scripts/rule-tables';
import { checkJson, command } from '../../test/support/command';
import { operators, resourceGroup } from '../../test/support/fixtures';
import { allRules, ENGINE_RULES } from '../engine/all-rules';
import { PACKAGE_ROOT } from '../model/util/package-root';

const read = (file: string) => readFileSync(path.join(PACKAGE_ROOT, file), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(path.join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
    [folder, ...file.split(path.sep)].join('/'),
  );

describe('the operators', () => {
  it('are named by no code outside their folders, but for the formats that store their names', () => {
    const naming = new RegExp(`['"\`](${operators.map(({ name }) => name).join('|')})['"\`]|OPERATOR_NAME`);
    const files = ['lib', 'app', 'components']
      .flatMap(filesIn)
      .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.startsWith('lib/operators/'));
    expect(files.length).toBeGreaterThan(100);
    // The Template Operator is also among the tools that manage others' objects.
    expect(files.filter((file) => naming.test(read(file))).sort()).toEqual([
      'lib/catalogue/store/data-folder.ts',
      'lib/model/managed-by.ts',
      'lib/model/resource.ts',
      'lib/sources/snapshot/migrate.ts',
    ]);
  });

  it.each([
    ['lib/engine/rules', [...ENGINE_RULES.sourceRules, ...ENGINE_RULES.resourceRules]],
    ['lib/operators/aso/rules', [...operators[0].sourceRules, ...operators[0].resourceRules]],
    ['lib/operators/template/rules', [...operators[1].sourceRules, ...operators[1].resourceRules]],
  ])('have in %s a file, a test and a line in index.ts for each rule', (folder, rules) => {
    expect(
      filesIn(folder)
        .filter((file) => !/\/(support|index)\b/.test(file))
        .sort(),
    ).toEqual(rules.flatMap(({ id }) => [`${folder}/${id}.ts`, `${folder}/${id}.test.ts`]).sort());
  });

  it('have their rules in docs/rules.md, as npm run rules writes it', async () => {
    const manual = read(RULES_MANUAL);
    expect(manual).toBe(await withRuleTables(manual, operators));
    expect(allRules(operators).filter(({ id }) => !manual.includes(`| \`${id}\``))).toEqual([]);
  });

  it.each([
    [['--target', 'template-operator@9.9'], 'does not list v9.9.0; it knows v0.0.1 to v0.0.8'],
    [['--from', 'template-operator@latest'], 'not a release of Template Operator'],
    [['--from', 'templates@0.0.8'], 'aso@ or template-operator@'],
    [['--from', 'template-operator@0.0.7', '--from', 'template-operator@0.0.8'], 'more than one release'],
    [['--kube-version', '4.20'], 'not a version of Kubernetes'],
  ])('refuse %j', async (flags, message) => {
    expect(await command(['check', '--demo', ...flags])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  });

  it('have no say about a source that has nothing of theirs', async () => {
    const flags = ['--target', 'template-operator@0.0.8', '--kube-version', '1.30'];
    const { code, report } = await checkJson(['-', ...flags], JSON.stringify(resourceGroup()));
    expect([code, report.sources[0].operators.map(({ name }) => name)]).toEqual([0, ['aso']]);
    expect(report.sources[0].notices.at(-1)).toContain('do not apply');
  });
});
