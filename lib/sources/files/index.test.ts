import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup, storageAccount } from '../../../test/support/fixtures';
import { briefGaps } from '../../../test/support/reports';
import { scratchFolder } from '../../../test/support/scratch';

const group = dump(resourceGroup());
const [a, b] = [resourceGroup('a'), resourceGroup('b')];

async function read(input: string | Buffer) {
  const { code, report, stdout } = await checkJson(['-'], input);
  return {
    code,
    report,
    stdout,
    places: report.resources.map(({ name, location }) => `${name}:${location?.line}`),
  };
}

describe('a file', () => {
  it.each([
    [
      'several documents, some empty',
      `# head\n---\n${dump(a)}---\n# nothing\n--- # note\n\n${dump(b)}---\n`,
      ['a:3', 'b:14'],
    ],
    [
      'a byte-order mark and CRLF',
      `\uFEFF${`${dump(a)}---\n${dump(b)}`.replaceAll('\n', '\r\n')}`,
      ['a:1', 'b:9'],
    ],
    ['the marks of joined files', `\uFEFF${dump(a)}---\n\uFEFF${dump(b)}`, ['a:1', 'b:9']],
    ['an end marker', `---\n${group}...\n`, ['rg:2']],
    ['a comment that touches its marker', `${dump(a)}---# next\n${dump(b)}`, ['a:1', 'b:9']],
    ['a flow map that closes under its key', `${group}  tags: {\n    team: a\n  }\n`, ['rg:1']],
    ['JSON indented with tabs', `\n${JSON.stringify(a, null, '\t')}`, ['a:2']],
    ['a JSON array', `[\n${JSON.stringify(a)},\n${JSON.stringify(b)}\n]`, ['a:2', 'b:3']],
    ['joined JSON objects', `${JSON.stringify(a)}\n${JSON.stringify(b, null, 2)}\n`, ['a:1', 'b:2']],
    ['a typed List', dump({ apiVersion: a.apiVersion, kind: 'ResourceGroupList', items: [a] }), ['a:4']],
    ['a List', dump({ apiVersion: 'v1', items: [a, b], kind: 'List' }, { noRefs: true }), ['a:3', 'b:10']],
    [
      'objects of other projects',
      `apiVersion: karpenter.azure.com/v1beta1\nkind: AKSNodeClass\n---\n${group}`,
      ['rg:4'],
    ],
    ['anchors, merge keys and a date', `${group}  tags:\n    <<: &common { since: 2024-01-01 }\n`, ['rg:1']],
    ['yes for a boolean', `${dump(storageAccount())}  isHnsEnabled: yes\n`, ['files:1']],
    [
      'a reference to an ASO object',
      `${group}---\nkind: Job\nref: { apiVersion: resources.azure.com/v1api20200601, kind: ResourceGroup, name: rg }`,
      ['rg:1'],
    ],
  ])('is read, with its lines, when it has %s', async (_, input, places) => {
    expect(await read(input)).toMatchObject({ code: 0, places });
  });

  it.each(['#{SKU}#', '__SKU__', '<path:kv/files#sku>', 'ENC[AES256_GCM,data:a,type:str]'])(
    'is not invalid for the placeholder %s',
    async (name) => {
      expect((await read(dump(storageAccount('files', { sku: { name } })))).code).toBe(0);
    },
  );

  it('that SOPS has encrypted is checked without its signature, beside a wholly encrypted Secret', async () => {
    const hidden = 'ENC[AES256_GCM,data:a,type:str]';
    const secret = { apiVersion: hidden, kind: hidden, metadata: { name: hidden }, data: { a: hidden } };
    const input = [a, secret].map((object) => dump({ ...object, sops: { mac: hidden } })).join('---\n');
    expect(await read(input)).toMatchObject({ code: 0, places: ['a:1'] });
  });

  it('gives each copy of a repeated object its own id', async () => {
    const { report } = await read(`${group}---\n${group}`);
    expect(new Set(report.resources.map(({ id }) => id)).size).toBe(2);
  });

  const bomb = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`).join()}]`,
  ).join('\n');

  it.each([
    [`password: *${PASSWORD}`, 9, /alias/],
    [`password: !!int ${PASSWORD}`, 9, /tag/],
    [`a: 1\n b: ${PASSWORD}`, 10, /indentation/],
    [`${group}apiVersion: v1\nkind: ConfigMap\na: ${PASSWORD}`, 16, /repeated key overrides/],
    [`a: ${PASSWORD}\n...\n${group}`, 10, /stops reading/],
    [`a: "${PASSWORD}`, 9, /not closed/],
    [`a: ${'['.repeat(200)}`, 9, /nested deeper/],
    [`l0: &l0 x\n${bomb}`, 13, /aliases expand/],
    ['a: &a [*a]', 9, /alias/],
  ])(
    'has a gap that quotes nothing for broken document %#, and the rest is read',
    async (document, line, cause) => {
      const { code, report, stdout, places } = await read(`${group}---\n${document}`);
      expect([code, places, briefGaps(report)]).toEqual([2, ['rg:1'], [`parse-error (stdin):${line}`]]);
      expect(report.gaps[0].message).toMatch(cause);
      expect(stdout).not.toContain(PASSWORD);
    },
  );

  it('that was dumped at a storage version is checked by its originalVersion', async () => {
    const { code, report } = await read(
      dump(managedCluster('v1api20240901storage', { originalVersion: 'v1api20231001' })),
    );
    expect([code, report.resources[0].version]).toEqual([3, 'v1api20231001']);
    expect(report.findings[0].impact).toBe('reconcile');
  });

  it('that was dumped with a prefix that ASO rewrites is checked by the rewritten version', async () => {
    const dumped = {
      ...resourceGroup('rg', {}, 'v1api20200601storage'),
      spec: { originalVersion: 'v1beta20200601' },
    };
    const { code, report } = await read(dump(dumped));
    expect([code, report.resources[0].version]).toEqual([0, 'v1api20200601']);
  });

  it.each([
    `{adminPassword:${PASSWORD}}`,
    `{adminUsername: a, adminPassword ${PASSWORD}}`,
    `{adminUsername: a, adminPassword: Hunter,${PASSWORD}}`,
    PASSWORD,
  ])('shows no secret that a slip of the hand misplaced, as in %s', async (profile) => {
    const { code, stdout } = await read(
      `${dump(managedCluster('v1api20240901'))}  windowsProfile: ${profile}\n`,
    );
    expect([code, stdout.includes(PASSWORD)]).toEqual([3, false]);
  });

  it.each([
    undefined,
    'v1api20231001',
    'containerservice/v1api20231001',
    'containerservice.azur.com/v20250801',
    '${API}',
  ])('is not skipped when its apiVersion is %s', async (apiVersion) => {
    const garbled = JSON.stringify({ ...managedCluster('v1api20231001'), apiVersion });
    expect(briefGaps((await read(`${group}---\n${garbled}`)).report)).toEqual(['parse-error (stdin):9']);
  });

  it.each(['v1', 'servicebus.azure.upbound.io/v1beta1'])(
    "passes over another project's %s Namespace",
    async (apiVersion) => {
      const foreign = JSON.stringify({ apiVersion, kind: 'Namespace', metadata: { name: 'a' } });
      expect((await read(`${group}---\n${foreign}`)).code).toBe(0);
    },
  );

  it('in UTF-16 is read by its byte-order mark, and without one gets a message that says so', async () => {
    expect(await read(Buffer.from(`\uFEFF${group}`, 'utf16le'))).toMatchObject({ code: 0, places: ['rg:1'] });
    expect((await read(Buffer.from(group, 'utf16le'))).report.gaps[0].message).toContain('not UTF-8');
  });

  it('past the size limit is a gap that names the limit', async () => {
    const { report } = await read(Buffer.alloc(129 * 2 ** 20, '#'));
    expect(report.gaps[0].message).toContain('limit of 128 MB');
  });

  it.each([
    [
      'a misspelt apiVersion key',
      `${group}---\n${group.replace('apiVersion', 'apiversion')}`,
      'parse-error (stdin):9',
    ],
    ['nothing of ASO', 'kind: ConfigMap', 'nothing-read (stdin)'],
    [
      'a group newer than the catalogue',
      `${group}---\napiVersion: new.azure.com/v20270101\nkind: Thing`,
      'unknown-kind Thing.new.azure.com',
    ],
  ])('is not ready when it holds %s', async (_, input, gap) => {
    const { code, report } = await read(input);
    expect([code, briefGaps(report)]).toEqual([2, [gap]]);
  });
});

describe('a folder', () => {
  it('is counted, and a broken file is a gap unless it plainly holds nothing of ours', async () => {
    const folder = scratchFolder({
      'a.yaml': `${dump(a)}---\n# nothing\n---\nkind: ConfigMap\n`,
      'tsconfig.json': '{ /* comment */ "a": [1,, ] }',
      'stack.yml': 'Value: %Bucket%',
    });
    const { code, report } = await checkJson([folder]);
    const read = { files: 3, documents: 4, resources: 1, otherObjects: 0, skippedPaths: 0 };
    expect([code, report.sources[0].read]).toEqual([0, read]);
    expect(report.sources[0].notices.join()).toMatch(/Skipped.*stack.yml, .*tsconfig.json/);

    writeFileSync(path.join(folder, 'b.yaml'), dump(b).replace('  name', '\tname'));
    expect(briefGaps((await checkJson([folder])).report)).toEqual([`parse-error ${folder}/b.yaml:4`]);
  });

  it('is not checked by the snapshots and reports that are kept in it', async () => {
    const folder = scratchFolder({
      'a.yaml': dump(a),
      'snapshot.json': (await command(['snapshot', '--demo'])).stdout,
      'baseline.json': (await checkJson(['--demo'])).stdout,
    });
    const { code, report } = await checkJson([folder]);
    expect([code, report.resources.length]).toEqual([0, 1]);
  });

  it('is read to any depth, each manifest once, and a dead link is a gap', async () => {
    const folder = scratchFolder({
      'a.YML': dump(a),
      'deep/b.json': JSON.stringify(b),
      'notes.md': group,
      '.git/c.yaml': group,
    });
    symlinkSync(folder, path.join(folder, 'loop'));
    symlinkSync(path.join(folder, 'deep/b.json'), path.join(folder, 'current'));
    symlinkSync(path.join(folder, 'absent'), path.join(folder, 'dead.yaml'));

    const { report } = await checkJson([folder, path.join(folder, 'a.YML')]);
    expect(report.resources.map(({ location }) => path.relative(folder, location!.file))).toEqual([
      'a.YML',
      path.join('deep', 'b.json'),
    ]);
    expect(briefGaps(report)).toEqual([`unreadable ${path.join(folder, 'dead.yaml')}`]);
  });
});
