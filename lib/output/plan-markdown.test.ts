import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { inventoryOf, type TestCluster } from '../../test/support/clusters';
import { command } from '../../test/support/command';
import { managedCluster, operators, resourceGroup } from '../../test/support/fixtures';
import { scratchFolder } from '../../test/support/scratch';
import { buildPlan } from '../operators/aso/plan/build';
import { formatPlan } from './plan-markdown';

const formatted = (cluster: TestCluster, target: string) =>
  formatPlan(buildPlan([inventoryOf(cluster)], { target }, operators));

describe('the plan as text', () => {
  it('opens with the verdict, what is reachable and the required versions, and exits by the verdict', async () => {
    const { code, stdout } = await command(['plan', '--demo']);
    expect([code, stdout.split('\n').slice(0, 5)]).toEqual([
      3,
      [
        '# demo: ASO v2.7.0 to v2.20.0',
        '',
        expect.stringContaining('**Verdict:** blocked.'),
        '- **Newest release reachable today:** v2.7.0, as far as could be read.',
        '- **Required versions:** v2.17.0.',
      ],
    ]);
    expect(stdout).toMatch(/\*\*Read:\*\* \d+ resources\. Demo data/);
    expect(stdout).not.toContain('invented-for-the-demo');
  });

  it.each([
    ['2.20', 0],
    ['2.21', 2],
  ])('for %s exits %i where nothing blocks', async (target, code) => {
    expect((await command(['plan', '-', '--target', target], JSON.stringify(resourceGroup()))).code).toBe(
      code,
    );
  });

  it('keeps a name as text', () => {
    const objects = [managedCluster('v1api20231001', {}, '[x](y)<b>\n# z')];
    expect(formatted({ release: 'v2.17.0', objects }, 'v2.18.0')).toContain(
      'default/\\[x\\](y)\\<b\\>\\\\u000a\\# z\n',
    );
  });

  it('keeps a context as one word of its command, and inside its fence', () => {
    const context = "it's $(touch pwned) ``` ;";
    const text = formatted(
      { release: 'v2.19.0', inventory: { access: { kubeconfig: null, context } } },
      'v2.20.0',
    );
    const [, command] = /^````sh\n(aso-ready verify .*)\n````$/m.exec(text)!;
    expect(
      execFileSync('sh', ['-c', `show() { printf %s "$3"; }; ${command.replace('aso-ready', 'show')}`], {
        cwd: scratchFolder(),
        encoding: 'utf8',
      }),
    ).toBe(context);
  });
});
