import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../test/support/command';
import { resourceGroup } from '../../test/support/fixtures';
import { PACKAGE_ROOT } from '../model/util/package-root';
import { OPERATORS, OTHER_OPERATORS } from './operators';

const read = (file: string) => readFileSync(path.join(PACKAGE_ROOT, file), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(path.join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
    [folder, ...file.split(path.sep)].join('/'),
  );

describe('the operators', () => {
  it('are named by no code outside lib/operators, the catalogue and the demo data', () => {
    const names = OPERATORS.map(({ name }) => name).join('|');
    const folders = OTHER_OPERATORS.map(({ name }) => name).join('|');
    const naming = new RegExp(
      `['"\`](${names})['"\`]|OPERATOR_NAME|_OPERATOR\\.name|operators/(${folders})|stakater`,
    );
    const files = ['lib', 'app', 'components']
      .flatMap(filesIn)
      .filter(
        (file) =>
          /(?<!\.test)\.tsx?$/.test(file) && !/^lib\/(operators|catalogue|sources\/demo)\//.test(file),
      );
    expect(files.length).toBeGreaterThan(100);
    expect(files.filter((file) => naming.test(read(file)))).toEqual([]);
  });

  it.each(OTHER_OPERATORS)(
    '$name has a file, a test and a row in docs/rules.md for each rule',
    (operator) => {
      const rules = [...operator.sourceRules, ...operator.resourceRules];
      const folder = `lib/operators/${operator.name}/rules`;
      expect(filesIn(folder).sort()).toEqual(
        rules.flatMap(({ id }) => [`${folder}/${id}.ts`, `${folder}/${id}.test.ts`]).sort(),
      );
      const manual = read('docs/rules.md').replace(/ +/g, ' ');
      expect(
        rules.filter(({ id, description }) => !manual.includes(`| \`${id}\` | ${description} |`)),
      ).toEqual([]);
    },
  );

  it.each([
    [['--target', 'template-operator@9.9'], 'not a known release of Template Operator'],
    [['--from', 'template-operator@latest'], 'not a known release of Template Operator'],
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
