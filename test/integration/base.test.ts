import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { REPORT_FORMATS } from '../../lib/output';
import { readBase } from '../../lib/sources/base';
import { findRevision } from '../../lib/sources/base/revision';
import { withTree } from '../../lib/sources/base/tree';
import { manifestsReader } from '../../lib/sources/manifests';
import { checkJson, command, unwrapped } from '../support/command';
import { managedCluster, operators, POLICY, resourceGroup, storageAccount } from '../support/fixtures';
import { chartFiles, fluxKustomization, fluxSource, git, ORIGIN, repositoryOf } from '../support/gitops';
import { folderOf, yaml, type Files } from '../support/repository';
import { scratchFolder } from '../support/scratch';

/** 2.18 removes the first. */
const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const REMOTE = 'https://github.com/example/other//deploy?ref=v1';

const release = (version: string) =>
  `https://github.com/Azure/azure-service-operator/releases/download/v${version}/azureserviceoperator_v${version}.yaml`;
const listing = (...resources: string[]) => ({ resources });
const protect = { annotations: { [POLICY]: 'detach-on-delete' } };

function root(folder: string, version = '2.17.0', ...more: string[]): Files {
  return {
    [`${folder}/kustomization.yaml`]: listing('aks.yaml', release(version), ...more),
    [`${folder}/aks.yaml`]: [resourceGroup(), managedCluster(OLD)],
  };
}

type Edits = Record<string, Files[string] | null>;

function commit(folder: string, edits: Edits = {}) {
  for (const [name, content] of Object.entries(edits)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) rmSync(file, { recursive: true });
    else writeFileSync(file, typeof content === 'string' ? content : yaml(...[content].flat()));
  }
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', 'change', '--allow-empty');
}

function pullRequest(files: Files, edits: Edits) {
  const folder = repositoryOf(files);
  commit(folder);
  git(folder, 'switch', '-qc', 'change');
  commit(folder, edits);
  return folder;
}

/** The exit code, and all that is new but for notes. */
async function outcomeOf(folder: string, ...flags: string[]) {
  const { code, report } = await checkJson([folder, '--base', 'main', ...flags]);
  const findings = report.findings.filter(({ isNew, severity }) => isNew && severity !== 'info');
  return [
    code,
    ...findings.map(({ source, severity, rule }) => `${source}: ${severity} ${rule}`),
    ...report.gaps.filter(({ isNew }) => isNew).map(({ source, reason }) => `${source}: ${reason}`),
  ];
}

type Row = [name: string, files: Files, edits: Edits, expected: unknown[], flags?: string[]];

function expectRows(rows: Row[]) {
  it.each(rows.map(([name, ...rest]) => [name, rest] as const))(
    '%s',
    async (_, [files, edits, expected, flags = []]) => {
      expect(await outcomeOf(pullRequest(files, edits), ...flags)).toEqual(expected);
    },
  );
}

describe('a change of the pin', () => {
  const byCapability = `${yaml(resourceGroup(), managedCluster(NEW))}
{{- if .Capabilities.APIVersions.Has "containerservice.azure.com/v1api20250801" }}
  dnsPrefix: only-from-2-16
{{- end }}`;
  const installer = (name: string, version: string, ...more: string[]) => ({
    [`${name}/kustomization.yaml`]: listing(release(version), ...more),
  });
  expectRows([
    [
      'fails on old findings, in its own source alone',
      { ...root('dev'), ...root('prod') },
      root('dev', '2.18.0'),
      [3, 'dev: blocker version-removed'],
    ],
    ['passes where they lie further ahead', root('dev', '2.16.0'), root('dev'), [0]],
    [
      'goes as far as --target',
      root('dev', '2.16.0'),
      root('dev'),
      [3, 'dev: blocker version-removed'],
      ['--target', '2.20'],
    ],
    [
      'is not cut short by --target',
      root('dev'),
      root('dev', '2.18.0'),
      [2, 'dev: downgrade'],
      ['--target', '2.17'],
    ],
    [
      'needs every source read',
      root('dev', '2.16.0', REMOTE),
      root('dev', '2.17.0', REMOTE),
      [2, 'dev: unread-source'],
    ],
    [
      'is seen in a root that has moved',
      root('dev'),
      { dev: null, ...root('test', '2.18.0') },
      [3, 'test: blocker version-removed'],
    ],
    [
      'is what a chart sees, on either side',
      { ...installer('aso', '2.13.0'), ...chartFiles('chart', { 'a.yaml': byCapability }) },
      installer('aso', '2.14.0'),
      [0],
    ],
    ['is no downgrade', root('dev'), root('dev', '2.16.0'), [2, 'dev: downgrade']],
    [
      'does not pass once there is none',
      root('dev'),
      { 'dev/kustomization.yaml': listing('aks.yaml') },
      [2, 'dev: installed-unknown'],
    ],
    [
      'counts for all without a pin, where a folder only installs the operator',
      {
        ...installer('a', '2.17.0', REMOTE),
        ...installer('b', '2.15.0'),
        'aks.yaml': [resourceGroup(), managedCluster(OLD)],
      },
      installer('a', '2.18.0', REMOTE),
      [3, 'manifests: blocker version-removed', 'a: unread-source'],
    ],
  ]);
});

describe('any other change', () => {
  const plain = { 'aks.yaml': [resourceGroup(), managedCluster(OLD)] };
  const template =
    'apiVersion: resources.azure.com/v1api20200601\nkind: ResourceGroup\n{{ if .a }}\nmetadata: {}\n{{ end }}\n';
  const broken = root('dev', '2.17.0', 'absent.yaml');
  const waiver = (expires: string) => ({
    '.aso-ready.yaml': { waivers: [{ rule: 'version-removed', reason: 'Soon', expires }] },
  });
  expectRows([
    ['passes on old findings and unread sources', root('dev', '2.17.0', REMOTE), { 'README.md': 'a' }, [0]],
    [
      'fails on a new finding',
      plain,
      { 'b.yaml': managedCluster(OLD, {}, 'b') },
      [3, 'manifests: blocker version-removed'],
    ],
    ['moves a file', plain, { 'aks.yaml': null, 'a/b.yaml': plain['aks.yaml'] }, [0]],
    [
      'moves a root',
      root('dev', '2.17.0', REMOTE),
      { dev: null, ...root('envs/dev', '2.17.0', REMOTE) },
      [0],
    ],
    ['moves files into a build', plain, { 'kustomization.yaml': listing('aks.yaml') }, [0]],
    ['copies a root', root('dev'), root('prod'), [3, 'prod: blocker version-removed']],
    ['adds an unread source', root('dev'), root('dev', '2.17.0', REMOTE), [2, 'dev: unread-source']],
    ['moves a template', { ...plain, 'a.yaml': template }, { 'a.yaml': null, 'b.yaml': template }, [0]],
    [
      'edits a template',
      { ...plain, 'a.yaml': template },
      { 'a.yaml': `${template}# more\n` },
      [2, 'manifests: unrendered-template'],
    ],
    ['mends a build', broken, root('dev'), [3, 'dev: blocker version-removed']],
    ['leaves a build broken', broken, {}, [3, 'dev: blocker version-removed', 'dev: build-failed']],
    ['breaks a build', root('dev'), broken, [2, 'dev: build-failed']],
    [
      'leaves out the same files',
      { ...plain, 'a/b/c.yaml': storageAccount() },
      {},
      [0],
      ['--exclude', 'a/b'],
    ],
    [
      'is followed by the remote that Flux names',
      {
        'cluster/apps.yaml': [
          fluxSource('GitRepository', 'own', ORIGIN),
          fluxKustomization('apps', './apps', {
            targetNamespace: 'a',
            sourceRef: { kind: 'GitRepository', name: 'own' },
          }),
        ],
        'apps/aks.yaml': plain['aks.yaml'],
      },
      {},
      [0],
    ],
  ]);

  it('fails once a waiver is taken away', async () => {
    const folder = pullRequest({ ...plain, ...waiver('2999-01-01') }, { '.aso-ready.yaml': { waivers: [] } });
    const flags = ['--waivers', path.join(folder, '.aso-ready.yaml')];
    expect(await outcomeOf(folder, ...flags)).toEqual([3, 'manifests: blocker version-removed']);
  });

  it('reads a folder of its own that --repo names as it was', async () => {
    const folder = pullRequest(
      {
        'dev/kustomization.yaml': listing(REMOTE),
        'vendor/deploy/kustomization.yaml': listing('aks.yaml'),
        'vendor/deploy/aks.yaml': [resourceGroup(), managedCluster(NEW)],
      },
      { 'vendor/deploy/aks.yaml': plain['aks.yaml'] },
    );
    const flags = ['--repo', `https://github.com/example/other=${folder}/vendor`];
    for (const named of [folder, path.join(folder, 'dev')])
      expect(await outcomeOf(named, ...flags)).toEqual([3, 'dev: blocker version-removed']);
  });

  it('follows the folder that is named, and has no past for a new one', async () => {
    const folder = pullRequest(root('dev'), {
      dev: null,
      ...root('test'),
      'new/b.yaml': managedCluster(OLD, { owner: { armId: '/subscriptions/a/resourceGroups/b' } }, 'b'),
    });
    expect(await outcomeOf(path.join(folder, 'test'))).toEqual([0]);
    expect(await outcomeOf(path.join(folder, 'new'))).toEqual([3, 'manifests: blocker version-removed']);
  });

  it("starts from the merge base, and reads a chart with the base's values", async () => {
    const chart = chartFiles('chart', {
      'a.yaml': yaml(resourceGroup(), managedCluster('VERSION')).replace('VERSION', '{{ .Values.version }}'),
    });
    const folder = pullRequest(
      { ...chart, 'prod.yaml': { version: NEW } },
      { 'prod.yaml': { version: OLD } },
    );
    git(folder, 'switch', '-q', 'main');
    commit(folder, { 'prod.yaml': { version: OLD }, 'README.md': 'a' });
    git(folder, 'switch', '-q', 'change');
    expect(await outcomeOf(folder, '--values', path.join(folder, 'prod.yaml'))).toEqual([
      3,
      'chart: blocker version-removed',
    ]);
  });
});

describe('what a change takes away', () => {
  const before = {
    'aks.yaml': managedCluster(OLD, { dnsPrefix: 'a' }, 'aks', protect),
    'rg.yaml': [resourceGroup(), storageAccount()],
  };
  const namespace = (metadata: object) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'default', ...metadata },
  });
  const aks = (version: string, spec: object, metadata = protect) => ({
    'aks.yaml': managedCluster(version, spec, 'aks', metadata),
  });
  expectRows([
    ['nothing, in a migration', before, aks(NEW, { dnsPrefix: 'b' }), [0]],
    ['a field, in a migration', before, aks(NEW, {}), [3, 'manifests: blocker field-lost']],
    ['a field alone', before, aks(OLD, {}), [0, 'manifests: warning field-lost']],
    ['a resource alone', before, { 'rg.yaml': resourceGroup() }, [0, 'manifests: warning resource-removed']],
    [
      'a resource, in a migration',
      before,
      { ...aks(NEW, { dnsPrefix: 'a' }), 'rg.yaml': resourceGroup() },
      [3, 'manifests: blocker resource-removed'],
    ],
    [
      'nothing, where the namespace takes the protection over',
      before,
      { 'aks.yaml': managedCluster(OLD, { dnsPrefix: 'a' }), 'ns.yaml': namespace(protect) },
      [0],
    ],
    [
      "a namespace's protection, in a root of its own",
      {
        'rg.yaml': resourceGroup(),
        'infra/kustomization.yaml': listing('ns.yaml'),
        'infra/ns.yaml': namespace(protect),
      },
      { 'infra/ns.yaml': namespace({}) },
      [3, 'manifests: blocker protection-lost'],
    ],
    ['a resource that stays in Azure', before, { 'aks.yaml': null }, [0]],
    [
      'a resource that its namespace protects',
      { ...before, 'ns.yaml': namespace(protect) },
      { 'rg.yaml': resourceGroup() },
      [0],
    ],
  ]);

  const shared = { 'db/kustomization.yaml': listing('db.yaml'), 'db/db.yaml': managedCluster(OLD, {}, 'db') };
  const withFile = { ...root('dev', '2.17.0', 'more.yaml'), 'dev/more.yaml': storageAccount() };
  const patches = [
    { target: {}, patch: yaml([{ op: 'add', path: '/metadata/annotations', value: protect.annotations }]) },
  ];
  const removed = [0, 'dev: warning resource-removed'];
  expectRows([
    ['a file that stays, from its list', withFile, root('dev'), removed],
    [
      'a base that stays, from its list',
      { ...shared, ...root('dev', '2.17.0', '../db') },
      root('dev'),
      removed,
    ],
    [
      'a base that its overlay protected',
      {
        ...shared,
        ...root('dev'),
        'dev/kustomization.yaml': { ...listing('aks.yaml', '../db'), patches },
      },
      { 'dev/kustomization.yaml': { ...listing('aks.yaml'), patches } },
      [0],
    ],
    [
      'a resource from one environment, to give it to another',
      { ...shared, ...root('dev', '2.17.0', '../db'), ...root('prod') },
      { ...root('dev'), ...root('prod', '2.17.0', '../db') },
      [3, 'dev: warning resource-removed', 'prod: blocker version-removed'],
    ],
  ]);

  it('a resource, beside a new source that is accepted', async () => {
    const unreadSources = [{ url: 'https://github.com/example', reason: 'Others', expires: '2999-01-01' }];
    const folder = pullRequest(
      { ...withFile, '.aso-ready.yaml': { unreadSources } },
      { ...root('dev', '2.17.0', REMOTE), 'dev/more.yaml': null },
    );
    expect(await outcomeOf(folder, '--waivers', path.join(folder, '.aso-ready.yaml'))).toEqual(removed);
  });

  it('a protection, in every format', async () => {
    const folder = pullRequest(before, { 'aks.yaml': managedCluster(NEW, { dnsPrefix: 'a' }) });
    for (const format of Object.keys(REPORT_FORMATS)) {
      const { code, stdout } = await command(['check', folder, '--base', 'main', '-o', format]);
      expect([format, code, unwrapped(stdout).includes('deletes the resource in Azure')]).toEqual([
        format,
        3,
        true,
      ]);
    }
  });
});

it('fails in no format on a source that was unread before', async () => {
  const folder = pullRequest(root('dev', '2.17.0', REMOTE), {});
  const printed = async (format: string) =>
    (await command(['check', folder, '--base', 'main', '-o', format])).stdout;
  expect(await printed('junit')).toContain('failures="0" errors="0"');
  expect(JSON.parse(await printed('sarif')).runs[0].results).not.toContainEqual(
    expect.objectContaining({ baselineState: 'new' }),
  );
  expect(await printed('table')).toMatch(/New since commit \w{7}: nothing\. Exit code 0/);
});

it('writes nothing into the repository, runs nothing of it, and builds what is unchanged once', async () => {
  const folder = pullRequest(
    { ...root('dev'), ...root('prod'), '.gitattributes': '* filter=spy export-ignore\n' },
    { 'dev/aks.yaml': resourceGroup() },
  );
  const mark = path.join(scratchFolder({}), 'ran');
  for (const name of ['smudge', 'clean']) git(folder, 'config', `filter.spy.${name}`, `touch ${mark}; cat`);
  for (const name of ['post-checkout', 'post-index-change', 'reference-transaction']) {
    const hook = path.join(folder, '.git/hooks', name);
    writeFileSync(hook, `#!/bin/sh\ntouch ${mark}\n`);
    chmodSync(hook, 0o755);
  }
  const state = () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => [
      name,
      statSync(path.join(folder, name)).mtimeMs,
    ]);
  const before = state();
  expect(await outcomeOf(folder)).toEqual([0, 'dev: warning resource-removed']);
  expect([state(), existsSync(mark)]).toEqual([before, false]);

  let builds = 0;
  const request = { paths: [folder], standardInput: process.stdin, onProgress: () => (builds += 1) };
  const [read, revision] = [manifestsReader(request, operators), findRevision('main', [folder])];
  await read();
  const alone = builds;
  const copy = await withTree(revision, async (own) => (await readBase(revision, own, request, read), own));
  expect([builds - alone, existsSync(copy)]).toEqual([alone / 2, false]);
});

it('refuses what it cannot compare, and says why', async () => {
  const folder = pullRequest({ 'a.yaml': resourceGroup() }, { 'a.yaml': resourceGroup('b') });
  const cloneOf = (...flags: string[]) => {
    const clone = scratchFolder({});
    git(clone, 'clone', '-q', ...flags, `file://${folder}`, '.');
    return clone;
  };
  git(folder, 'config', 'uploadpack.allowFilter', 'true');
  const cases: [string[], RegExp][] = [
    [[folderOf({ 'a.yaml': resourceGroup() }), '--base', 'main'], /needs a Git repository/],
    [[folder, '--base', 'mian'], /knows no commit "mian"/],
    [[folder, '--base=--output=a'], /knows no commit/],
    [[folder, '--base', ''], /is empty/],
    [[cloneOf(), '--base', 'main'], /Did you mean origin\/main\?/],
    [[cloneOf('--depth=1'), '--base', 'origin/main'], /shallow clone.*fetch-depth: 0/],
    [
      [cloneOf('--depth=1', '--no-single-branch'), '--base', 'origin/main'],
      /no commit in common.*fetch-depth: 0/,
    ],
    [[cloneOf('--filter=blob:none'), '--base', 'origin/main'], /lacks files.*without --filter/],
    [[folder, '--base', 'main', '--baseline', 'a.json'], /cannot be used with/],
    [['--base', 'main'], /not a cluster/],
    [[folder, '--base', 'main', '--context', 'a'], /not a cluster/],
    [['-', '--base', 'main'], /pipe/],
  ];
  for (const [args, cause] of cases)
    expect(await command(['check', ...args])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
});
