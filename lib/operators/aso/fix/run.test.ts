import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { command } from '../../../../test/support/command';
import {
  inGroup,
  managedCluster,
  manifest,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  SUBSCRIPTION,
  windowsProfile,
} from '../../../../test/support/fixtures';
import { fixFiles, yaml } from '../../../../test/support/repository';
import { scratchFolder } from '../../../../test/support/scratch';

const IDENTITY = `${SUBSCRIPTION}/resourceGroups/rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/id`;
const BETA_4 = ['--from', '2.0.0-beta.3', '--target', '2.0.0-beta.4'];
const FROM_2_15 = ['--from', '2.15'];
const betaGroup = yaml(resourceGroup('rg', {}, 'v1beta20200601'));
const swapped = (text: string) => text.replaceAll('v1beta2', 'v1api2');
const head = (type: string) => yaml({ ...manifest(type, 'a'), spec: undefined }).replace('spec: null\n', '');
const queue = head('servicebus/v1beta20210101preview/NamespacesQueue');
const subscription = `${head('eventgrid/v1beta20200601/EventSubscription')}spec:\n  owner: { group: a, kind: B, name: c }\n`;

/** Also holds every run to what is always true of it. */
async function fixed(text: string, flags: string[] = []) {
  const result = await fixFiles({ 'a b.yaml': text }, flags);
  const { folder, before, afterPreview, preview, code, after } = result;
  expect(afterPreview).toEqual(before);
  expect([preview.code, (await command(['check', folder, ...flags])).code]).toEqual([code, code]);
  expect((await command(['fix', folder, ...flags])).stdout).toBe('');
  return { ...result, text: after['a b.yaml'] };
}

describe('what fix leaves', () => {
  it('has its new form, what to decide, and the release', async () => {
    const input = JSON.stringify(managedCluster('v1api20231001', windowsProfile()));
    const { stderr } = await command(['fix', '-', '--from', '2.7', '--target', '2.20'], input);
    expect(stderr).toMatch(
      /When: with the upgrade to v2.8.0.\n +To do: .*\n +New form:\n +spec:\n +windowsProfile:\n +adminPassword:\n +name: aks-adminpassword-/,
    );
    expect(stderr).toMatch(
      /When: from v2.11.0, before v2.18.0.\n.*\n +New form:\n +apiVersion: \S+v1api20240901\n +Why/,
    );
    expect(stderr).toContain('v2.7.0 does not serve v1api20240901 yet: upgrade ASO to v2.11.0 or later');
    expect(stderr).not.toContain(PASSWORD);
  });
});

describe('fix', () => {
  it.each([
    [
      'comments and quotes',
      `# head\n\napiVersion:   'resources.azure.com/v1beta20200601'  # why\n${betaGroup.slice(betaGroup.indexOf('kind'))}...\n# tail`,
    ],
    ['marks and CRLF', `\uFEFF${betaGroup}---\n\uFEFF${betaGroup}`.replaceAll('\n', '\r\n')],
    ['JSON', JSON.stringify(resourceGroup('rg', {}, 'v1beta20200601'), null, '\t')],
    [
      'an anchor',
      `kind: List\nitems:\n- apiVersion: &v resources.azure.com/v1beta20200601\n  kind: ResourceGroup\n  metadata: { name: a }\n  spec: { location: a }\n- { apiVersion: *v, kind: ResourceGroup, metadata: { name: b }, spec: { location: a } }\n`,
    ],
    ['a host', yaml({ apiVersion: 'v1', kind: 'ConfigMap', data: { a: `${betaGroup}---\n${betaGroup}` } })],
  ])('swaps a prefix, and keeps every other byte: %s', async (_, text) => {
    expect(await fixed(text)).toMatchObject({ code: 0, text: swapped(text) });
  });

  it('swaps a prefix in a template, which stays a gap', async () => {
    const text = `{{- if .Values.on }}\n${betaGroup.replace('rg', '{{ .Values.name }}')}{{- end }}\n`;
    expect(await fixed(text)).toMatchObject({ code: 2, text: swapped(text) });
  });

  it.each([
    ['v1alpha1api20200601', ['--from', '2.0.0-beta.5', '--target', '2.0'], 'v1beta20200601'],
    ['v1alpha1api20200601', [], 'v1api20200601'],
    ['v1beta20200601', ['--target', '2.3'], 'v1beta20200601'],
    ['v1api20200601', [], 'v1api20200601'],
  ])('takes %s, with %j, to %s', async (version, flags, expected) => {
    const { code, text } = await fixed(yaml(resourceGroup('rg', {}, version)), flags);
    expect([code, text]).toEqual([0, yaml(resourceGroup('rg', {}, expected))]);
  });

  it.each([
    ['v1api20231001', {}, FROM_2_15, 'v1api20240901', ''],
    ['v1api20231001', { dnsPrefix: '${PREFIX}' }, FROM_2_15, 'v1api20240901', ''],
    ['v1api20231001', {}, ['--from', '2.7'], 'v1api20231001', 'v2.7.0 does not serve v1api20240901 yet'],
    ['v1beta20210501', {}, ['--from', '2.3'], 'v1api20210501', 'It must move twice'],
    [
      'v1api20210501',
      { networkProfile: { dockerBridgeCidr: '10.0.0.0/8' } },
      FROM_2_15,
      'v1api20210501',
      'dockerBridgeCidr is not a known field',
    ],
    ['v1api20210501', { networkProfile: '${NETWORK}' }, FROM_2_15, 'v1api20210501', 'spec.networkProfile'],
    ['v1api20231001', windowsProfile(), [], 'v1api20231001', 'spec.windowsProfile.adminPassword'],
  ])('moves a cluster at %s with %j, %j, to %s', async (version, spec, flags, expected, obstacle) => {
    const { code, text, summary } = await fixed(yaml(managedCluster(version, spec)), flags);
    expect([code, text]).toEqual([obstacle ? 3 : 0, yaml(managedCluster(expected, spec))]);
    expect(summary).toContain(obstacle);
  });

  it.each([
    [
      'a line',
      `${queue}spec:\n  location: a\n  owner: { name: b }\n`,
      `${queue}spec:\n  owner: { name: b }\n`,
    ],
    [
      'the last lines, with no break',
      `${queue}spec:\n  owner: { name: b }\n  tags:\n    a: |\n      # text`,
      `${queue}spec:\n  owner: { name: b }`,
    ],
    [
      'all but the comments',
      `${queue}spec:\n  # above\n  tags: # beside\n    # inside\n    a: "#b"\n  owner: { name: b }\n`,
      `${queue}spec:\n  # above\n  # beside\n  # inside\n  owner: { name: b }\n`,
    ],
    [
      'in flow style',
      `${queue}spec: { location: a, owner: { name: b }, tags: {} }\n`,
      `${queue}spec: { owner: { name: b } }\n`,
    ],
  ])('drops an unused field: %s', async (_, text, expected) => {
    expect(await fixed(text, BETA_4)).toMatchObject({ code: 0, text: expected });
  });

  it.each([
    ['    - location: a\n      name: b\n', '    - name: b\n'],
    ['    - location: a\n', '    - {}\n'],
  ])('drops the first field of a list item: %j', async (item, expected) => {
    const balancer = `${yaml(inGroup('network/v1beta20201101/LoadBalancer', 'a'))}  backendAddressPools:\n`;
    expect((await fixed(balancer + item, BETA_4)).text).toBe(balancer + expected);
  });

  it.each([
    [
      '  destination:\n    storageQueueEventSubscriptionDestination:\n      endpointType: StorageQueue\n      properties: # inner\n        # note\n        queueName: "q"\n',
      '  destination:\n    storageQueue:\n      endpointType: StorageQueue\n      # inner\n      # note\n      queueName: "q"\n',
    ],
    [
      '  deadLetterDestination:\n      endpointType: StorageBlob\n      properties:\n          blobContainerName: c\n',
      '  deadLetterDestination:\n      storageBlob:\n          endpointType: StorageBlob\n          blobContainerName: c\n',
    ],
    [
      '  deadLetterDestination: {"endpointType": "StorageBlob", "properties": {"blobContainerName": "c"}}\n',
      '  deadLetterDestination: {"storageBlob": { "endpointType": "StorageBlob", "blobContainerName": "c" }}\n',
    ],
  ])('renames and inlines: %#', async (text, expected) => {
    expect(await fixed(subscription + text, BETA_4)).toMatchObject({
      code: 0,
      text: subscription + expected,
    });
  });

  it('turns delegatedManagedIdentityResourceId into its reference', async () => {
    const assignment = yaml(roleAssignment('a', { group: 'a', kind: 'B', name: 'c' }));
    expect(
      await fixed(`${assignment}  delegatedManagedIdentityResourceId: '${IDENTITY}' # why\n`, [
        '--from',
        '2.8',
      ]),
    ).toMatchObject({
      code: 0,
      text: `${assignment}  delegatedManagedIdentityResourceReference:\n    armId: '${IDENTITY}' # why\n`,
    });
  });

  it.each([
    [
      'a field that has an effect',
      yaml(
        inGroup('machinelearningservices/v1api20210701/Workspace', 'a', {
          encryption: { status: 'Enabled' },
        }),
      ),
      [],
      'spec.encryption.status',
    ],
    ['a secret', yaml(managedCluster('v1api20231001', windowsProfile())), ['--target', '2.8'], 'in a Secret'],
    [
      'a secret that the renamed field takes only as a reference',
      `${subscription}  destination:\n    webHookEventSubscriptionDestination:\n      endpointType: WebHook\n      properties:\n        endpointUrl: https://example.org/${PASSWORD}\n`,
      BETA_4,
      'does not fit webHook',
    ],
    [
      'a field that a later release brought back',
      yaml(managedCluster('v1api20240901', { identity: { userAssignedIdentities: { a: {} } } })),
      [],
      'must be a list',
    ],
    [
      'what an anchor shares',
      `${queue}spec: &shared\n  location: a\n  owner: { name: b }\n`,
      BETA_4,
      'anchor',
    ],
    [
      'an anchor that is in use',
      `${queue}spec:\n  location: &name a\n  owner: { name: *name }\n`,
      BETA_4,
      'anchor',
    ],
    [
      'a quoted string',
      yaml({ text: JSON.stringify(resourceGroup('rg', {}, 'v1beta20200601')) }),
      [],
      'quoted string',
    ],
    [
      'a file that SOPS has signed',
      `${betaGroup}sops:\n  mac: ENC[AES256_GCM,data:a,type:str]\n`,
      [],
      'sops edit',
    ],
    [
      'a dump',
      yaml(managedCluster('v1api20240901storage', { originalVersion: 'v1api20231001' })),
      [],
      'version-removed',
    ],
  ])('leaves %s, with the steps', async (_, text, flags, words) => {
    const result = await fixed(text, flags);
    expect(result).toMatchObject({ code: 3, text, summary: expect.stringContaining(words) });
    expect(JSON.stringify([result.summary, result.preview])).not.toContain(PASSWORD);
  });

  it('moves a base and its patches to one version, or none of them', async () => {
    const patch = (spec: object) => manifest('containerservice/v1api20210501/ManagedCluster', 'aks', spec);
    const run = (spec: object) =>
      fixFiles({ 'a.yaml': managedCluster('v1api20210501'), 'p.yaml': patch(spec) }, FROM_2_15);
    const moved = await run({ dnsPrefix: 'a' });
    expect([moved.code, ...Object.values(moved.after).map((text) => text.includes('v1api20240901'))]).toEqual(
      [0, true, true],
    );
    const held = await run({ networkProfile: { dockerBridgeCidr: '10.0.0.0/8' } });
    expect([held.code, held.after]).toEqual([3, held.before]);
  });

  it('leaves a version that a template tests for, since Helm deletes what is no longer rendered', async () => {
    const text = `{{- if .Capabilities.APIVersions.Has "resources.azure.com/v1beta20200601" }}\n${betaGroup}{{- end }}\n`;
    expect(await fixed(text)).toMatchObject({
      code: 3,
      text,
      summary: expect.stringContaining('a b.yaml:1 selects by this version'),
    });
  });

  it('leaves a file that is not UTF-8 as it is', async () => {
    const bytes = Buffer.from(`# caf\xe9\n${betaGroup}`, 'latin1');
    const { folder, summary } = await fixFiles({ 'a.yaml': bytes });
    expect([readFileSync(path.join(folder, 'a.yaml')), summary]).toEqual([
      bytes,
      expect.stringContaining('not UTF-8'),
    ]);
  });

  it('writes through a link, keeps the mode, and leaves no other file', async () => {
    const folder = scratchFolder({ 'real.txt': betaGroup });
    const [real, link] = ['real.txt', 'link.yaml'].map((name) => path.join(folder, name));
    chmodSync(real, 0o640);
    symlinkSync(real, link);
    const { ino } = statSync(real);
    await command(['fix', folder, '--write']);
    expect([
      readFileSync(real, 'utf8'),
      statSync(real).mode & 0o777,
      lstatSync(link).isSymbolicLink(),
    ]).toEqual([swapped(betaGroup), 0o640, true]);
    expect([readdirSync(folder).length, statSync(real).ino === ino]).toEqual([2, false]);
  });

  it('breaks a new line as its neighbours are broken', async () => {
    const assignment = yaml(roleAssignment('a', { group: 'a', kind: 'B', name: 'c' }));
    const file = (field: string) =>
      `# added elsewhere\n${`${assignment}  ${field}: ${IDENTITY}\n`.replaceAll('\n', '\r\n')}`;
    expect((await fixed(file('delegatedManagedIdentityResourceId'), ['--from', '2.8'])).text).toBe(
      file('delegatedManagedIdentityResourceReference:\n    armId'),
    );
  });

  it('moves a secret along with its field, and masks it in the diff alone', async () => {
    const { preview, text } = await fixed(
      `${subscription}  destination:\n    storageQueueEventSubscriptionDestination:\n      endpointType: StorageQueue\n      properties:\n        queueName: a=${PASSWORD}\n`,
      BETA_4,
    );
    expect(preview.stdout).toContain('+      queueName: <masked>\n');
    expect(preview.stdout).not.toContain(PASSWORD);
    expect(text).toContain(
      `storageQueue:\n      endpointType: StorageQueue\n      queueName: a=${PASSWORD}\n`,
    );
  });

  it('masks the comments among the fields that it changes', async () => {
    const text = `${queue}spec:\n  owner: { name: b }\n  tags:\n    # admin / Zq1\n    a: b # was Zq2\n`;
    const { preview, text: result } = await fixed(text, BETA_4);
    expect(preview.stdout).toContain('-    a: b # <masked>\n');
    expect(preview.stdout).not.toContain('Zq');
    expect(result).toContain('# admin / Zq1\n  # was Zq2\n');
  });

  it('prints a diff that git applies, with no line of a Secret beside it', async () => {
    const secret = `apiVersion: v1\nkind: Secret\nstringData:\n  note: ${PASSWORD}\n`;
    const text = `${secret}---\n${betaGroup}# was ${PASSWORD}\n---\n${queue}spec:\n  owner: { name: b }\n  location: a`;
    const { folder, preview, text: result } = await fixed(text);
    expect(preview.stdout).not.toContain(PASSWORD);

    const copy = scratchFolder({ 'a b.yaml': text });
    execFileSync('git', ['apply', `-p${folder.split('/').length}`], { cwd: copy, input: preview.stdout });
    expect(readFileSync(path.join(copy, 'a b.yaml'), 'utf8')).toBe(result);
  });
});
