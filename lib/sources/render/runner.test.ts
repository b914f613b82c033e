import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { findTool } from '../../../test/support/binaries';
import { HELM } from '../../../test/support/build-tools';
import { command } from '../../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup } from '../../../test/support/fixtures';
import { chartFiles, checkRepository, helmRelease, repositoryOf } from '../../../test/support/gitops';
import { checkFolder, yaml } from '../../../test/support/repository';
import { scratchFolder } from '../../../test/support/scratch';
import { createRunner, type Progress } from './runner';
import type { Job } from './tool';

const HEALTHY = {
  'prod/kustomization.yaml': { resources: ['a.yaml'] },
  'prod/a.yaml': managedCluster('v1api20231001'),
};
const FOUND = ['blocker version-removed apiVersion prod/a.yaml:1'];
const BROKEN = `kind: Secret\nstringData:\n  password: ${PASSWORD}\n bad: [`;
const chartWith = (text: string, values = {}) =>
  chartFiles('chart', { 'rg.yaml': yaml(resourceGroup()), 'a.yaml': text }, values);

function onlyOnPath(programs: Record<string, string>) {
  const folder = scratchFolder();
  for (const [name, program] of Object.entries(programs)) symlinkSync(program, path.join(folder, name));
  vi.stubEnv('PATH', folder);
}

afterEach(() => vi.unstubAllEnvs());

describe('a build', () => {
  it('that hangs is ended, and the rest is checked', async () => {
    const endless =
      '{{ range until 100000 }}{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}{{ end }}';
    const { findings, gaps, messages } = await checkRepository({ ...HEALTHY, ...chartWith(endless) }, [
      '--timeout',
      '3',
    ]);
    expect([findings, gaps]).toEqual([FOUND, ['build-failed chart']]);
    expect(messages).toContain('had not finished after 3 s');
  });

  it('that is huge is refused, and the rest is checked', async () => {
    const huge = '# {{ repeat 70000000 "x" }}\nkind: A';
    const { findings, gaps, messages } = await checkRepository({ ...HEALTHY, ...chartWith(huge) });
    expect([findings, gaps]).toEqual([FOUND, ['build-failed chart']]);
    expect(messages).toContain('more than the limit of 64 MB');
  });

  it.each([
    chartWith('{{ fail .Values.password }}', { password: PASSWORD }),
    chartWith('{{ fail (b64enc .Values.password) }}', { password: PASSWORD }),
    chartWith('a: {{ .Values.password }}: b: [', { password: PASSWORD }),
    chartWith('{{ include .Values.password . }}', { password: PASSWORD }),
    chartWith('{{ tpl .Values.password . }}', { password: `{{ ${PASSWORD.replaceAll('-', '')} }}` }),
    {
      ...HEALTHY,
      'prod/kustomization.yaml': {
        resources: ['a.yaml'],
        secretGenerator: [{ name: 'a', literals: [PASSWORD] }],
      },
    },
    {
      ...HEALTHY,
      'prod/kustomization.yaml': { resources: ['a.yaml'], patches: [{ patch: `password: ${PASSWORD}` }] },
    },
    { ...HEALTHY, 'prod/kustomization.yaml': { resources: ['a.yaml'], patchesStrategicMerge: [BROKEN] } },
    { ...HEALTHY, 'prod/kustomization.yaml': { resources: ['a.yaml'], transformers: [BROKEN] } },
    { ...HEALTHY, 'prod/kustomization.yaml': { resources: ['a.yaml', { password: PASSWORD }, BROKEN] } },
    {
      ...HEALTHY,
      'prod/kustomization.yaml': {
        resources: ['a.yaml'],
        configMapGenerator: [{ name: 'a', envs: [`password=${PASSWORD}`] }],
      },
    },
  ])('that fails passes no secret on: %#', async (files) => {
    const folder = repositoryOf(files);
    for (const args of [['check', '-o', 'json'], ['snapshot']]) {
      const { stdout, stderr } = await command([...args, folder]);
      expect(stdout).toContain('build-failed');
      expect(stdout + stderr).not.toMatch(new RegExp(`planted|${btoa(PASSWORD).slice(0, 12)}`));
    }
  });

  it('that fails on UTF-16 says so', async () => {
    const wide = Buffer.from('\uFEFFkind: {{ .Values.kind }}\r\n', 'utf16le');
    const { messages } = await checkRepository({ ...chartWith(''), 'chart/templates/a.yaml': wide });
    expect(messages).toContain('templates/a.yaml is saved as UTF-16');
  });

  it('runs once for equal jobs, and again only for files that have changed', async () => {
    const seen: Progress[] = [];
    const runner = createRunner(undefined, (progress) => seen.push(progress));
    const jobFor = (name: string): Job => ({
      tool: 'kustomize',
      args: ['.'],
      files: new Map([
        ['kustomization.yaml', 'resources: [a.yaml]'],
        ['a.yaml', yaml(resourceGroup(name))],
      ]),
    });
    await Promise.all(['a', 'a', 'b'].map((name) => runner.run(jobFor(name))));
    expect(seen.at(-1)).toMatchObject({ done: 2, total: 2 });
    runner.sweep();
    const [, [changed]] = await Promise.all(['a', 'c'].map((name) => runner.run(jobFor(name))));
    expect([seen.at(-1), changed.value]).toMatchObject([{ done: 1, total: 1 }, resourceGroup('c')]);
  });
});

describe('the tools', () => {
  it('that are missing leave their entry points not checked, with what to install', async () => {
    const folder = repositoryOf({ ...HEALTHY, ...chartWith(''), 'prod/a.yaml': resourceGroup() });
    onlyOnPath({});
    const { code, gaps, messages } = await checkFolder(folder);
    expect([code, gaps]).toEqual([2, ['tool-missing chart', 'tool-missing prod']]);
    expect(messages).toMatch(/helm is not on the PATH[^]*Neither kustomize nor kubectl/);
  });

  it("that are a version manager's shims say so, and do not blame the files", async () => {
    const [folder, shims] = [
      repositoryOf(HEALTHY),
      scratchFolder({ shim: '#!/bin/sh\nexec manager run kustomize\n' }),
    ];
    chmodSync(path.join(shims, 'shim'), 0o755);
    onlyOnPath({ kustomize: path.join(shims, 'shim') });
    const { gaps, messages } = await checkFolder(folder);
    expect([gaps, messages]).toEqual([
      ['tool-missing prod'],
      expect.stringContaining('a shim of asdf or mise'),
    ]);
  });

  it.skipIf(!findTool('kubectl'))('may be kubectl in place of kustomize', async () => {
    const folder = repositoryOf(HEALTHY);
    onlyOnPath({ kubectl: findTool('kubectl')!, helm: HELM! });
    expect(await checkFolder(folder)).toMatchObject({ findings: FOUND, gaps: [] });
  });

  it('send no request, whatever names an address', async () => {
    let requests = 0;
    const server = createServer((_, response) => (requests++, response.end())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.yaml`;
    const builtIn = (kind: string, fields: object) =>
      yaml({ apiVersion: 'builtin', kind, metadata: { name: 'a' }, ...fields });
    const lists = ['resources', 'bases', 'components', 'patchesStrategicMerge', 'crds', 'configurations'];
    const kustomizations = [
      ...[...lists, 'generators', 'transformers', 'validators', 'Resources'].map((key) => ({ [key]: [url] })),
      ...['patches', 'patchesJson6902', 'replacements'].map((key) => ({
        [key]: [{ Path: url, target: { name: 'a' } }],
      })),
      ...['files', 'envs'].map((key) => ({ configMapGenerator: [{ name: 'a', [key]: [url] }] })),
      { secretGenerator: [{ name: 'a', files: [`a=${url}`] }] },
      { openapi: { path: url } },
      { transformers: [builtIn('PatchTransformer', { path: url })] },
      { transformers: [builtIn('PatchStrategicMergeTransformer', { paths: [url] })] },
      { transformers: [builtIn('ReplacementTransformer', { replacements: [{ path: url }] })] },
      { generators: [builtIn('ConfigMapGenerator', { files: [url] })] },
      { helmCharts: [{ name: 'a', repo: url }] },
      { helmGlobals: { chartHome: '..' }, helmCharts: [{ name: 'chart', valuesFile: url }] },
    ];
    const { code } = await checkRepository({
      ...Object.fromEntries(kustomizations.map((own, index) => [`k${index}/kustomization.yaml`, own])),
      ...chartFiles(
        'chart',
        { 'rg.yaml': yaml(resourceGroup()) },
        {},
        { dependencies: [{ name: 'b', repository: url }] },
      ),
      'chart/values.schema.json': JSON.stringify({ $ref: url }),
      'clusters/prod/a.yaml': helmRelease('a', './chart'),
    });
    server.close();
    expect([code, requests]).toEqual([2, 0]);
  });

  it('run no program of the repository, and write nothing into it', async () => {
    const mark = path.join(scratchFolder(), 'ran');
    const annotations = { 'config.kubernetes.io/function': 'exec:\n  path: ./plugin.sh' };
    const folder = repositoryOf({
      ...chartWith(''),
      'prod/kustomization.yaml': { resources: ['a.yaml'], transformers: ['plugin.yaml'] },
      'prod/a.yaml': resourceGroup(),
      'prod/plugin.yaml': {
        apiVersion: 'example.test/v1',
        kind: 'Plugin',
        metadata: { name: 'a', annotations },
      },
      'prod/plugin.sh': `#!/bin/sh\n: > ${mark}\n`,
    });
    chmodSync(path.join(folder, 'prod/plugin.sh'), 0o755);
    const listing = () => readdirSync(folder, { recursive: true }).sort();
    const before = listing();
    const { code, report } = await checkFolder(folder);
    expect([code, report.resources.length, existsSync(mark), listing()]).toEqual([2, 2, false, before]);
  });
});
