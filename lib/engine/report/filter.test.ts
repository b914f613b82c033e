import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { managedCluster, resourceGroup } from '../../../test/support/fixtures';
import { REPORT_FORMATS } from '../../output';

const streamOf = (...objects: object[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
const old = (name: string, metadata: object) => managedCluster('v1api20231001', {}, name, metadata);
const ARGS = ['-', '--from', '2.17', '--target', '2.18'];
const CLEAN = resourceGroup('rg', { namespace: 'shop' });
const INPUT = streamOf(
  CLEAN,
  old('one', { namespace: 'infra', labels: { 'helm.sh/chart': 'aks-0.4.1' } }),
  old('two', { namespace: 'data' }),
);

describe.each(Object.keys(REPORT_FORMATS))('%s', (format) => {
  const check = async (...flags: string[]) => {
    const { code, stdout } = await command(['check', ...ARGS, '-o', format, ...flags], INPUT);
    return { code, text: stdout.replaceAll('\\', '').replace(/\s+/g, ' ') };
  };

  it('stays blocked where a filter hides the blockers, and says so', async () => {
    const { code, text } = await check('--severity', 'warning');
    expect(code).toBe(3);
    expect(text).toContain('Hidden, but counted in the verdict: 2 blockers');
    expect(text).not.toContain('removes API version');
  });

  it('says what a verdict under -n is about', async () => {
    const { code, text } = await check('-n', 'shop');
    expect(code).toBe(0);
    expect(text).toContain('only about -n shop; on all that was read it is blocked');
    expect(text).toContain('2 resources of other namespaces, with 2 blockers');
  });
});

it.each([
  [['--owner', 'aks'], 1],
  [['--rule', 'version-removed'], 2],
  [['--rule', 'version-removed', '-n', 'data'], 1],
  [['--rule', 'field-removed', '--fail-on', 'warning'], 0],
])('%j shows %i', async (flags, amount) => {
  const { code, report } = await checkJson([...ARGS, ...flags], INPUT);
  expect([code, report.verdict, report.findings.length]).toEqual([3, 'blocked', amount]);
});

it.each([undefined, '${TEAM}'])(
  'keeps under -n what has the namespace %s, which may be any',
  async (namespace) => {
    const { report } = await checkJson([...ARGS, '-n', 'shop'], streamOf(CLEAN, old('one', { namespace })));
    expect(report.verdict).toBe('blocked');
  },
);

it('is not ready for a namespace that nothing names', async () => {
  const { code, report } = await checkJson([...ARGS, '-n', 'shopp'], INPUT);
  expect([code, report.gaps[0].subject]).toEqual([2, 'namespace shopp']);
});

it.each([
  ['--rule', 'version-remove', 'Did you mean version-removed?'],
  ['--owner', 'akss', 'Did you mean aks?'],
  ['--severity', 'high', 'blocker, warning, info'],
  ['-n', 'a,b', 'is not a namespace name'],
])('refuses %s %s', async (flag, value, words) => {
  expect(await command(['check', ...ARGS, flag, value], INPUT)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(words),
  });
});
