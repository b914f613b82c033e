import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup, windowsProfile } from '../../../test/support/fixtures';
import { checkFiles, fixFiles, yaml } from '../../../test/support/repository';
import { scratchFolder } from '../../../test/support/scratch';

const OLD = 'containerservice.azure.com/v1api20231001';
const old = yaml(managedCluster('v1api20231001', windowsProfile()));
const withGroup = (files: Record<string, string | Buffer>, flags: string[] = []) =>
  checkFiles({ 'rg.yaml': resourceGroup(), ...files }, flags);

const SOURCES: [string, string | Buffer, number][] = [
  [
    'a.yaml.j2',
    `{% if on %}\nkind: ManagedCluster\napiVersion: ${OLD}\nmetadata:\n  name: {{ a }}\n{% endif %}`,
    3,
  ],
  [
    'a.tf',
    `manifest = {\n  "apiVersion" = "${OLD}"\n  "kind"       = "ManagedCluster"\n  spec = var.spec\n}`,
    2,
  ],
  [
    'a.jsonnet',
    `local a = 1;\n[{ kind: 'ResourceGroup' }, { apiVersion: '${OLD}', kind: 'ManagedCluster' }]`,
    2,
  ],
  ['a.cue', `aks: {\n\tapiVersion: "${OLD}"\n\tkind:       "ManagedCluster"\n\tmetadata: name: "aks"\n}`, 2],
  ['a.go', `meta := TypeMeta{\n\tAPIVersion: "${OLD}",\n\tKind: "ManagedCluster",\n}`, 2],
  ['deploy', `#!/bin/sh\nkubectl apply -f - <<EOF\n${old}EOF\n`, 3],
  ['a.ps1', Buffer.from(`\uFEFF@"\r\n${old.replaceAll('\n', '\r\n')}"@`, 'utf16le'), 2],
  ['a.txt', old, 1],
  ['late.sh', `${'echo filler\n'.repeat(200_000)}${old}`, 200_001],
  [
    'ytt.yaml',
    `#@ load("@ytt:data", "data")\n---\n${old.replace(/location: .*/, 'location: #@ data.values.a')}`,
    3,
  ],
];

describe('a file in another language', () => {
  it.each(SOURCES)('has its version checked, and the rest is a gap: %s', async (file, text, line) => {
    expect(await withGroup({ [file]: text })).toMatchObject({
      findings: [`blocker version-removed apiVersion ${file}:${line}`],
      gaps: [`unrendered-template ${file}:${line}`],
    });
    expect((await withGroup({ [file]: text }, ['--exclude', file])).code).toBe(0);
  });

  it('is left as it is by fix, which prints none of it', async () => {
    const renamed = old.replace(OLD, 'containerservice.azure.com/v1beta20210501');
    const files = { 'a.j2': old, b: renamed, 'c.yaml': `#@ a = 1\n${renamed}` };
    const { before, after, preview, summary } = await fixFiles(files);
    expect([after, preview.stdout]).toEqual([before, '']);
    expect(preview.stderr + summary).not.toContain(PASSWORD);
  });

  it.each([
    ['an object', `apiVersion: ${OLD}\nkind: {{ kind }}\nspec: {}`, 'blocker'],
    ['a variable', `API=${OLD}`, 'warning'],
  ])('is checked by its group where %s has no kind', async (_, text, severity) => {
    expect(await withGroup({ 'a.j2': text })).toMatchObject({
      findings: [`${severity} version-referenced ${OLD} a.j2:1`],
      gaps: ['unrendered-template a.j2:1'],
    });
  });

  it.each([
    old.replace('v1api20231001', 'v1api20240901'),
    old.replace('v1api20231001', '{{ version }}'),
    `local group = 'containerservice.azure.com';\n{ apiVersion: group + version, kind: 'ManagedCluster' }`,
    'apiVersion: {{ group }}.azure.com/v1beta20200601\nkind: ResourceGroup',
    'apiVersion = "${each.value.group}.azure.com/v1beta20200601"\nkind = "ResourceGroup"',
    'apiVersion: "\\(group).azure.com/v1beta20200601"\nkind: "ResourceGroup"',
    'apiVersion: $GROUP.azure.com/$VERSION\nkind: ResourceGroup',
    'apiVersion: "${group}.${domain}/v1beta20200601"\nkind: ResourceGroup',
    "local aso(g, v, k) = { apiVersion: g + '.azure.com/' + v, kind: k };",
    'API=unheard.azure.com/v1api20990101',
  ])('is a gap and no more where its API lasts, is unknown or is computed: %#', async (text) => {
    expect(await withGroup({ 'a.j2': text })).toMatchObject({ code: 2, findings: [] });
  });

  it.each(['definition: { spec: { location: a } }', 'definition: "{{ body }}"', 'src: aks.yaml'])(
    'takes an Ansible task with %s for an object',
    async (body) => {
      const text = `- k8s:\n    api_version: ${OLD}\n    kind: ManagedCluster\n    name: a\n    ${body}\n`;
      expect((await withGroup({ 'play.yml': text })).findings).toEqual([
        expect.stringMatching(/^blocker version-removed apiVersion play.yml:/),
      ]);
    },
  );

  it('does not take a reference for an object', async () => {
    const text = `healthChecks:\n  - apiVersion: ${OLD}\n    kind: ManagedCluster\n    name: {{ a }}\n`;
    expect((await withGroup({ 'a.j2': text })).findings).toEqual([
      `warning version-referenced ${OLD}/ManagedCluster a.j2:2`,
    ]);
  });

  it.each<[string, string | Buffer]>([
    ['README.md', old],
    ['notes.txt', `We left ${OLD} behind.`],
    ['a.bin', Buffer.concat([Buffer.alloc(4), Buffer.from(old)])],
    ['a.tf', `# apiVersion = "${OLD}"\n/*\napiVersion = "${OLD}"\n*/\n`],
    [
      'a.py',
      'api_version = "2024-01-01"\nkind = "a"\nget("https://storage.azure.com/.default", "https://search.azure.com/v1")',
    ],
    ['a.py', 'api_version = "2024-01-01"\nkind = "a"\nget(f"https://{host}.azure.com/")'],
    [
      'a.sh',
      'helm install --set crdPattern="resources.azure.com/*"\ncat <<EOF\napiVersion: v1\nkind: Secret\nEOF',
    ],
    ['a.sh', 'helm install --set crdPattern="containerservice.azure.com/*"'],
    [
      'a.yaml',
      yaml(
        { apiVersion: 'v1', kind: 'ConfigMap', data: { a: '#@ load("a")\nb: #@ c\n' } },
        resourceGroup('b'),
      ),
    ],
    ...[`Set apiVersion to ${OLD}.`, `We used apiVersion: ${OLD} until: {{ May }}.\n- a\nb`].map(
      (text): [string, string] => ['a.yaml', yaml({ apiVersion: 'v1', kind: 'ConfigMap', data: { text } })],
    ),
  ])('raises no alarm: %s %#', async (file, text) => {
    expect(await withGroup({ [file]: text })).toMatchObject({ code: 0, findings: [] });
  });

  it('is not one of our own outputs, under any name', async () => {
    const source = scratchFolder({ 'a.yaml': old, 'b.yaml': yaml(resourceGroup('b', {}, 'v1beta20200601')) });
    const formats = ['table', 'json', 'markdown', 'html', 'csv', 'junit', 'sarif'];
    const runs = [
      ...formats.map((format) => ['check', '-o', format]),
      ['check', '--verbose'],
      ['plan'],
      ['plan', '-o', 'tickets'],
      ['plan', '-o', 'json'],
      ['fix'],
      ['snapshot'],
    ];
    for (const run of runs) {
      const { stdout } = await command([...run, source]);
      expect([run, stdout.length > 0, await withGroup({ saved: stdout })]).toMatchObject([
        run,
        true,
        { code: 0, findings: [] },
      ]);
    }
  });

  it('is read whole when it is named and is plain YAML', async () => {
    const folder = scratchFolder({ rendered: yaml(resourceGroup()), 'a.j2': yaml(resourceGroup()) });
    expect((await checkJson([path.join(folder, 'rendered')])).code).toBe(0);
    expect((await checkJson([path.join(folder, 'a.j2')])).code).toBe(2);
  });
});
