import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { OBJECTS_PER_PAGE } from '../../lib/sources/cluster/objects';
import { checkJson, command, unwrapped } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import {
  applied,
  managedCluster,
  manifest,
  operatorDeployment,
  PASSWORD,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../support/fixtures';
import { eventually } from '../support/loopback';
import { brief, briefGaps, named } from '../support/reports';
import { startWebhook } from '../support/webhook';

const KINDS = [
  'resources/ResourceGroup',
  'storage/StorageAccount',
  'storage/StorageAccountsBlobService',
  'containerservice/ManagedCluster',
];
const GROUPS = ['resources.azure.com', 'storage.azure.com', 'containerservice.azure.com'];
const MANY = OBJECTS_PER_PAGE + 20;

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;

const check = (user: string, ...args: string[]) =>
  checkJson(['--kubeconfig', plane.kubeconfig(user), ...args]);

beforeAll(async () => {
  [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
  const { admin } = plane;
  await admin.installCrds(KINDS.map((type) => webhook.attach(rebuiltCrd(type, 'v2.7.0'))));
  await Promise.all(['team-a', 'bulk', 'empty', 'azureserviceoperator-system'].map(admin.createNamespace));
  await admin.grant('reader', [
    { apiGroups: ['apiextensions.k8s.io'], resources: ['customresourcedefinitions'] },
    { apiGroups: ['resources.azure.com'], resources: ['*'] },
    { apiGroups: ['storage.azure.com'], resources: ['storageaccountsblobservices'] },
  ]);
  await admin.grant('tenant', [{ apiGroups: GROUPS, resources: ['*'] }], 'team-a');

  const inTeam = { namespace: 'team-a' };
  const objects = [
    operatorDeployment('azureserviceoperator-system', 'mirror.example:5000/aso:v2.7.0'),
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'aso-credential', ...inTeam },
      stringData: { key: PASSWORD },
    },
    resourceGroup('rg', inTeam),
    storageAccount('files', {}, inTeam),
    manifest(
      'storage/v1api20230101/StorageAccountsBlobService',
      'blobs',
      { owner: { name: 'files' } },
      inTeam,
    ),
    applied(managedCluster('v1api20231001', windowsProfile(), 'aks', inTeam)),
    ...Array.from({ length: MANY }, (_, index) => resourceGroup(`rg-${index}`, { namespace: 'bulk' })),
  ];
  await Promise.all(objects.map(admin.create));
});
afterAll(() => Promise.all([plane.stop(), webhook.stop()]));

describe('an administrator', () => {
  it('gets every object, over several pages, and the blocker without its password', async () => {
    const { code, report, stdout } = await check('admin', '--target', '2.8');
    expect(code).toBe(3);
    expect(report.resources).toHaveLength(MANY + 4);
    expect(report.sources[0].operators[0]).toMatchObject({
      name: 'aso',
      installed: 'v2.7.0',
      evidence: expect.stringContaining('image'),
    });
    expect(brief(report)).toEqual([
      'warning stored-version-removed v2.18.0 status.storedVersions',
      'blocker field-retyped v2.8.0 spec.windowsProfile.adminPassword',
      'warning version-removed v2.18.0 spec.originalVersion',
    ]);
    expect(named(report, 'blobs').parent).toBe(named(report, 'files').id);
    expect(stdout).not.toContain(PASSWORD);
  });

  it('is told ready for namespaces where nothing blocks, and that only those were read', async () => {
    const { code, report } = await check('admin', '-n', 'bulk', '-n', 'empty', '--target', '2.17');
    expect([code, report.resources.length, report.sources[0].namespaces]).toEqual([
      0,
      MANY,
      ['bulk', 'empty'],
    ]);
  });

  it('is not told ready for a misspelt namespace', async () => {
    const { code, report } = await check('admin', '-n', 'taem-a', '--target', '2.17');
    expect([code, briefGaps(report)]).toEqual([2, ['nothing-read namespace taem-a']]);
  });
});

describe('a user who may not list some kinds', () => {
  it('gets exit 2, the cause in a line, and the rest of the report', async () => {
    const { code, stdout } = await command([
      'check',
      '--kubeconfig',
      plane.kubeconfig('reader'),
      '--target',
      '2.17',
    ]);
    expect(code).toBe(2);
    expect(unwrapped(stdout)).toMatch(
      /Not checked: .*storageaccounts\.storage\.azure\.com.*Listing is forbidden.*\[forbidden\]/,
    );

    const { report } = await check('reader');
    expect(briefGaps(report).sort()).toEqual([
      'forbidden deployments.apps',
      'forbidden managedclusters.containerservice.azure.com',
      'forbidden storageaccounts.storage.azure.com',
    ]);
    expect(report.resources).toHaveLength(MANY + 2);
    expect(named(report, 'blobs').owner.state).toBe('unreadable');
    expect(report.sources[0].operators[0]).toMatchObject({
      installed: 'v2.7.0',
      evidence: 'v2.7.0 on the label of 4 CRDs',
    });
  });
});

describe('a user with only a namespace Role', () => {
  it('gets a result with -n, listed at the storage version, and the unread CRDs as a gap', async () => {
    const { code, report } = await check('tenant', '-n', 'team-a', '--target', '2.8');
    expect(code).toBe(3);
    expect(report.resources.map(({ name }) => name).sort()).toEqual(['aks', 'blobs', 'files', 'rg']);
    expect(briefGaps(report)).toEqual([
      'crds-unreadable customresourcedefinitions.apiextensions.k8s.io',
      'forbidden deployments.apps',
      'installed-unknown the installed release',
    ]);
    const lists = plane
      .auditEvents('tenant')
      .filter(({ objectRef }) => objectRef?.resource === 'managedclusters');
    expect(lists.map(({ objectRef }) => objectRef.apiVersion)).toEqual(['v1api20231001storage']);
  });

  it('is pointed at -n without it', async () => {
    const { code, report } = await check('tenant');
    expect(code).toBe(2);
    expect(report.gaps.filter(({ message }) => message.includes('with -n'))).toHaveLength(KINDS.length);
  });
});

describe("the API server's audit log", () => {
  it('shows only reads and no Secret, even for a user who may do anything', async () => {
    await check('auditee');
    await check('auditee', '-n', 'team-a', '-n', 'empty');

    const events = await eventually(async () => {
      const all = ['auditee', 'reader', 'tenant'].flatMap(plane.auditEvents);
      expect(all.map(({ objectRef }) => objectRef?.resource)).toContain('namespaces');
      return all;
    });
    expect([...new Set(events.map(({ verb }) => verb))].sort()).toEqual(['get', 'list']);
    const otherResources = events.filter(
      ({ objectRef }) => objectRef && !GROUPS.includes(objectRef.apiGroup),
    );
    expect([...new Set(otherResources.map(({ objectRef }) => objectRef.resource))].sort()).toEqual([
      'customresourcedefinitions',
      'deployments',
      'mutatingwebhookconfigurations',
      'namespaces',
    ]);
    expect(events.filter(({ requestURI }) => /secret/i.test(requestURI))).toEqual([]);
  });
});

describe('teams', () => {
  const flags = ['--from', '2.7', '--target', '2.7'];

  it('a tenant who may read nothing of the installation is ready, and learns of a namespace that is closed', async () => {
    const { code, report } = await check(
      'tenant',
      '-n',
      'team-a',
      '-n',
      'bulk',
      '--team',
      'team-a',
      ...flags,
    );
    expect([code, report.gaps, report.team?.installationVerdict]).toEqual([0, [], 'incomplete']);
    const closed = await check('tenant', '-n', 'team-a', '-n', 'bulk', '--team', 'bulk', ...flags);
    expect(closed.code).toBe(2);
    expect(briefGaps(closed.report)).toContain('forbidden resourcegroups.resources.azure.com');
  });

  it('one who may list nothing is incomplete, and not unknown', async () => {
    const { code, report } = await check('tenant', '--team', 'team-a', ...flags);
    expect([code, report.team?.name]).toEqual([2, 'team-a']);
  });

  it("go by a namespace's label, where that can be read", async () => {
    const listed = async (user: string) => {
      const source = ['--kubeconfig', plane.kubeconfig(user), '-n', 'team-a'];
      const { stdout } = await command([
        'inventory',
        ...source,
        '--team-label',
        'kubernetes.io/metadata.name',
        '-o',
        'json',
      ]);
      return (JSON.parse(stdout) as { resources: object[] }).resources[0];
    };
    expect(await listed('admin')).toMatchObject({ team: 'team-a', age: expect.stringMatching(/^\d+m$/) });
    expect(await listed('tenant')).toMatchObject({ team: 'unknown' });
  });
});
