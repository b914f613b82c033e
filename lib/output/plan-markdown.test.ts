import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { inventoryOf, OPERATOR_NAMESPACE, withMetadata, type TestCluster } from '../../test/support/clusters';
import { command } from '../../test/support/command';
import { managedCluster, operatorDeployment, operators, resourceGroup } from '../../test/support/fixtures';
import { scratchFolder } from '../../test/support/scratch';
import { withoutErrata } from '../engine/finding-words';
import type { Plan } from '../model/plan';
import { createInventory } from '../model/create-inventory';
import { buildPlan } from '../operators/aso/plan/build';
import { text } from './markdown-text';
import { formatPlan } from './plan-markdown';

const formatted = (cluster: TestCluster, target: string) =>
  formatPlan(buildPlan([inventoryOf(cluster)], { target }, operators));

describe('the plan as text', () => {
  it('opens with an overview of 25 lines, which says who acts and what destroys data', async () => {
    const { code, stdout } = await command(['plan', '--demo']);
    const [overview] = stdout.split('\n\n## ');
    expect([code, overview.split('\n').length <= 25]).toEqual([3, true]);
    expect(overview).toMatch(/^# demo: ASO v2.7.0 to v2.20.0\n\nBLOCKED, as read on \d{4}-\d\d-\d\d\./);
    expect(overview).toMatch(
      /\| v2.8.0 .* re-create ManagedCluster aks-platform\/aks-prod.*owners of aks-platform \| Backup only/,
    );
    expect(overview).toMatch(/\| v2.17.0, required stop .* refuses the CRDs of v2.18.0/);
    expect(overview).toMatch(/Nothing more must change for v2.9.0, .* but install each/);
    const deletes = [...stdout.matchAll(/\*\*(\d+)\. Delete /g)].map(([, number]) => number);
    expect(overview).toContain(`deletes Azure resources (see steps ${deletes.join(', ')}).`);
    expect(overview).toMatch(/deleting a TemplateInstance deletes/);
    expect(stdout).not.toContain('invented-for-the-demo');
  });

  it('has at most 2,000 words beside its commands', async () => {
    const prose = (await command(['plan', '--demo'])).stdout.replace(/^```sh\n[^]*?^```$/gm, '');
    expect(prose.split(/\s+/).filter((word) => /[a-z]/i.test(word)).length).toBeLessThanOrEqual(2000);
    expect(prose).not.toMatch(/not known|\b0 (export|object|resource)|upstream's (page|breaking)/i);
  });

  it(
    'has every command of the JSON, with no way back beside a delete, and under --verbose every sentence',
    { tags: 'sweep' },
    async () => {
      const [short, long, json] = await Promise.all(
        [[], ['--verbose'], ['-o', 'json']].map(
          async (flags) => (await command(['plan', '--demo', ...flags])).stdout,
        ),
      );
      const [{ first, hops, others, rollbacks, recovery }] = (JSON.parse(json) as Plan).sources;
      const forward = [...first, ...[...hops, ...others].flatMap(({ steps }) => steps)];
      let at = 0;
      for (const line of hops
        .flatMap(({ steps }) => steps)
        .filter(({ action }) => action !== 'fix')
        .flatMap(({ commands }) => commands))
        expect((at = short.indexOf(line, at)), line).toBeGreaterThan(0);
      const all = [...forward, ...rollbacks, ...recovery];
      expect(all.flatMap(({ commands }) => commands).filter((line) => !short.includes(line))).toEqual([]);
      const sentences = [
        ...all.flatMap(({ details, background = [] }) => [...details, ...background]),
        ...hops.flatMap(({ notes, forcedBy }) => [
          ...notes.map(({ summary }) => withoutErrata(summary)),
          ...forcedBy,
        ]),
      ];
      expect(sentences.filter((sentence) => !long.includes(text(sentence)))).toEqual([]);

      const order = [
        '## v2.19.0 to v2.20.0',
        'Upgrade Template Operator to v0.0.8',
        '## If a step fails',
        rollbacks[0].commands[0],
      ];
      const places = order.map((words) => short.indexOf(words));
      expect([places.includes(-1), places]).toEqual([false, places.toSorted((left, right) => left - right)]);
      const commands = [...short.matchAll(/^```sh\n([^]*?)^```$/gm)].map(([, block]) => block);
      execFileSync('sh', ['-n'], { input: commands.join('\n') });
    },
  );

  it.each([
    [
      'Helm',
      { annotations: { 'meta.helm.sh/release-name': 'aso' } },
      /fi &&\nhelm upgrade aso .*v2.20.0 .* &&\naso-ready verify[^]*--version "\$\{RELEASE:\?}"/,
    ],
    [
      'Flux',
      { labels: { 'helm.toolkit.fluxcd.io/name': 'aso' } },
      /version in Flux HelmRelease aso in Git[^]*fi\n```\n\nUpgrade ASO to v2.20.0 in Git\.\n\n```sh\naso-ready verify/,
    ],
    ['Argo CD', { labels: { 'argocd.argoproj.io/instance': 'aso' } }, /Argo CD Application aso in Git/],
    [
      'plain YAML',
      {},
      /asoctl export template --version v2.20.0 --crd-pattern 'resources.*\nkubectl.* diff -f .*\n```\n\n```sh\nkubectl.* apply -f/,
    ],
  ])('upgrades as %s installed it', (tool, metadata, expected) => {
    const image = 'mcr.microsoft.com/k8s/azureserviceoperator:v2.19.0';
    const deployment = operatorDeployment(
      OPERATOR_NAMESPACE,
      '',
      {},
      { image, env: [], args: ['--crd-pattern=resources.azure.com/*'] },
    );
    const plan = formatted(
      { release: 'v2.19.0', deployments: [withMetadata(deployment, metadata)] },
      'v2.20.0',
    );
    expect(plan).toMatch(expected);
    expect([plan.includes('helm upgrade'), plan.includes('asoctl export')]).toEqual([
      tool === 'Helm',
      tool === 'plain YAML',
    ]);
  });

  it("does not apply upstream's manifest over a setting of one's own", () => {
    const container = {
      image: 'mcr.microsoft.com/k8s/azureserviceoperator:v2.19.0',
      env: [{ name: 'DEFAULT_RECONCILE_POLICY', value: 'detach-on-delete' }],
      args: ['--crd-pattern=resources.azure.com/*'],
    };
    const deployments = [operatorDeployment(OPERATOR_NAMESPACE, '', {}, container)];
    expect(formatted({ release: 'v2.19.0', deployments }, 'v2.20.0')).not.toContain('asoctl export');
  });

  it('says once what environments share, and makes a shared edit wait for the one that is behind', () => {
    const environments = Object.entries({ dev: 'v2.14.0', test: 'v2.14.0', prod: 'v2.10.0' }).map(
      ([name, release]) => {
        const [resource] = inventoryOf({ release, objects: [managedCluster('v1api20231001')] }).resources;
        return createInventory({
          name,
          type: 'manifests',
          filesRead: { files: 1, documents: 1, unparsed: [] },
          pins: [{ operator: 'aso', release, from: 'chart', file: `${name}.yaml`, line: 7 }],
          resources: [{ ...resource, id: name, location: { file: 'aks.yaml', line: 1 } }],
        });
      },
    );
    const plan = formatPlan(buildPlan(environments, { target: 'v2.18.0' }, operators));
    expect(plan.match(/^# .*: ASO.*/gm)).toEqual([
      '# dev, test: ASO v2.14.0 to v2.18.0',
      '# prod: ASO v2.10.0 to v2.18.0',
    ]);
    expect(plan.match(/version at \w+.yaml:7/g)).toHaveLength(3);
    expect(plan.match(/^apiVersion: .*/gm)).toEqual(['apiVersion: containerservice.azure.com/v1api20240901']);
    expect(plan).toContain('Merge it only once prod can take it, on v2.11.0 or later.');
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
    const plan = formatted(
      { release: 'v2.19.0', inventory: { access: { kubeconfig: null, context } } },
      'v2.20.0',
    );
    const [, command] = /^````sh\n(aso-ready verify .*)\n````$/m.exec(plan)!;
    expect(
      execFileSync('sh', ['-c', `show() { printf %s "$3"; }; ${command.replace('aso-ready', 'show')}`], {
        cwd: scratchFolder(),
        encoding: 'utf8',
      }),
    ).toBe(context);
  });
});
