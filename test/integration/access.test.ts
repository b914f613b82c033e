import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { REPORT_FORMATS } from '../../lib/output';
import { ROUTES } from '../../lib/server/api';
import { startControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { readEvents } from '../support/events';
import { managedCluster, resourceGroup, storageAccount, windowsProfile } from '../support/fixtures';
import { eventually } from '../support/loopback';
import { scratchFile } from '../support/scratch';
import { startServe, type Served } from '../support/serve';

const SECRET = randomUUID();
const FLAGS = ['--auth', 'proxy', '--proxy-secret-file', scratchFile(SECRET), '--auditor-group', 'auditors'];
const as = (user: string, groups = '') => ({
  'X-Aso-Ready-Secret': SECRET,
  'X-Forwarded-User': user,
  'X-Forwarded-Groups': groups,
});
const [ANNA, BEN, AUDITOR] = [as('anna'), as('ben'), as('carl', 'auditors')];
const [inA, inB] = [{ namespace: 'team-a' }, { namespace: 'hidden-b' }];

let plane: ControlPlane;
let served: Served;

// Anna may list two kinds in her namespace, and Ben everything in his. Whatever Anna may not see is called hidden.
beforeAll(async () => {
  plane = await startControlPlane();
  await plane.admin.installOperator();
  const { admin } = plane;
  const types = ['resources/ResourceGroup', 'storage/StorageAccount', 'containerservice/ManagedCluster'];
  await admin.installCrds(types.map((type) => rebuiltCrd(type, 'v2.7.0')));
  for (const { namespace } of [inA, inB]) await admin.createNamespace(namespace);
  for (const object of [
    resourceGroup('rg', inA),
    storageAccount('files', {}, inA),
    managedCluster('v1api20231001', windowsProfile(), 'hidden-aks', inA),
    resourceGroup('hidden-rg', inB),
  ])
    await admin.create(object);
  const twoGroups = ['resources.azure.com', 'storage.azure.com'];
  await admin.grant('anna', [{ apiGroups: twoGroups, resources: ['*'] }], inA.namespace);
  await admin.grant('ben', [{ apiGroups: ['*'], resources: ['*'] }], inB.namespace);
  served = await startServe(['--kubeconfig', plane.kubeconfig('auditee'), ...FLAGS]);
  await served.get('report', AUDITOR);
});
afterAll(() => Promise.all([served.stop(), plane.stop()]));

async function namesFor(viewer: object, server = served) {
  const { resources } = await server.get('report', viewer);
  return resources.map(({ name }: { name: string }) => name).sort();
}

/** Every answer that a viewer can get of the cluster. */
async function everythingFor(viewer: object, ids: string[]) {
  const kind = 'kind=ManagedCluster.containerservice.azure.com';
  const routes = [
    ...[...ROUTES.keys()].filter(
      (route) => !['events', 'manifest', 'resources/', 'changelog', 'comparison', 'arm'].includes(route),
    ),
    ...Object.keys(REPORT_FORMATS).map((format) => `report?output=${format}`),
    ...ids.map((id) => `resources/${id}`),
    ...[
      'plan?output=markdown',
      'summary?refresh=true',
      'rows?layout=table',
      `changelog?${kind}`,
      `comparison?${kind}`,
    ],
  ];
  const answers: Record<string, string> = {};
  for (const route of routes) {
    const response = await served.request(route, viewer);
    answers[route] = `${response.status} ${await response.text()}`;
  }
  return answers;
}

describe('a signed-in viewer', () => {
  it('sees what the cluster lets them list, and an auditor everything', async () => {
    expect(await namesFor(ANNA)).toEqual(['files', 'rg']);
    expect(await namesFor(BEN)).toEqual(['hidden-rg']);
    expect(await namesFor(as('stranger'))).toEqual([]);
    expect(await namesFor(AUDITOR)).toEqual(['files', 'hidden-aks', 'hidden-rg', 'rg']);
  });

  it('has one constant gap, whatever is hidden, and so is never told ready', async () => {
    const [anna, stranger] = await Promise.all(
      [ANNA, as('stranger')].map((who) => served.get('report', who)),
    );
    expect(anna).toMatchObject({ verdict: 'incomplete', gaps: [{ reason: 'restricted' }] });
    expect(stranger.gaps).toEqual(anna.gaps);
    expect(await served.get('report', AUDITOR)).toMatchObject({ verdict: 'blocked', gaps: [] });
  });

  it('sees everything if the cluster lets them list everything', async () => {
    await plane.admin.grant('dora', [{ apiGroups: ['*'], resources: ['*'] }]);
    expect(await served.get('report', as('dora'))).toMatchObject({ verdict: 'blocked', gaps: [] });
  });

  it('gets the same responses, and no event, while hidden objects change', async () => {
    const { admin } = plane;
    const ids = (await served.get('report', AUDITOR)).resources.map(({ id }: { id: string }) => id);
    const before = await everythingFor(ANNA, ids);
    expect(Object.values(before).join()).not.toMatch(/hidden-/);
    expect(Object.keys(before).filter((route) => !before[route].startsWith('200'))).toHaveLength(2);
    const [own, all] = [
      await readEvents(served.request('events', ANNA)),
      await readEvents(served.request('events', AUDITOR)),
    ];

    const hiddenChild = managedCluster('v1api20210501', {}, 'hidden-child', inA);
    const failure = { conditions: [{ type: 'Ready', status: 'False', reason: 'QuotaExceeded' }] };
    for (const change of [
      () => admin.create(hiddenChild),
      () => admin.setStatus(hiddenChild, failure),
      () => admin.create(storageAccount('files', {}, inB)),
      () => admin.remove(resourceGroup('hidden-rg', inB)),
      () => admin.installCrds([rebuiltCrd('managedidentity/UserAssignedIdentity', 'v2.7.0')]),
    ]) {
      const known = all.revisions.size;
      await change();
      await eventually(async () => expect(all.revisions.size).toBeGreaterThan(known));
      expect(await everythingFor(ANNA, ids)).toEqual(before);
    }
    expect(own.revisions.size).toBe(1);

    await admin.create(storageAccount('more', {}, inA));
    await eventually(async () => expect(own.revisions.size).toBe(2));
    expect(await namesFor(ANNA)).toEqual(['files', 'more', 'rg']);
  });

  it('is named in the log with what they exported', async () => {
    await served.request('report?output=csv', BEN);
    await eventually(async () =>
      expect(served.log()).toContain('export user="ben" what="report" format="csv"'),
    );
    expect(served.log()).not.toContain(SECRET);
  });

  it('sees nothing where the cluster cannot be asked', async () => {
    await plane.admin.grant('reader', [{ apiGroups: ['*'], resources: ['*'] }]);
    const withoutReviews = await startServe(['--kubeconfig', plane.kubeconfig('reader'), ...FLAGS]);
    onTestFinished(async () => void (await withoutReviews.stop()));
    expect(await namesFor(AUDITOR, withoutReviews)).toContain('files');
    expect(await withoutReviews.get('report', ANNA)).toMatchObject({
      resources: [],
      gaps: [{ reason: 'restricted', message: expect.stringContaining('could not be asked') }],
    });
  });

  it('has caused no write but access reviews', () => {
    const writes = plane
      .auditEvents('auditee')
      .filter(({ verb }) => !['get', 'list', 'watch'].includes(verb));
    expect([...new Set(writes.map(({ objectRef }) => objectRef.resource))]).toEqual(['subjectaccessreviews']);
  });

  it('keeps their blockers, counts and reachable release while the API server is down', async () => {
    await plane.admin.grant(
      'eva',
      [{ apiGroups: ['containerservice.azure.com'], resources: ['*'] }],
      inA.namespace,
    );
    async function seenBy(viewer: object) {
      const [summary, fleet, plan, report] = await Promise.all(
        ['summary', 'fleet', 'plan', 'report'].map((route) => served.get(route, viewer)),
      );
      return {
        verdicts: [summary.verdict, plan.verdict, report.verdict],
        blockers: summary.counts.blocker,
        reachable: [fleet.sources[0].reachable, plan.sources[0].reachable],
        names: await namesFor(viewer),
      };
    }
    const before = await seenBy(as('eva'));
    expect(before).toMatchObject({
      verdicts: ['blocked', 'blocked', 'blocked'],
      reachable: ['v2.7.0', 'v2.7.0'],
    });

    await plane.killApiServer();
    await eventually(async () => {
      const { gaps } = await served.get('report', as('eva'));
      expect(gaps.at(-1).message).toContain('what you were last shown');
    });
    expect(await seenBy(as('eva'))).toEqual(before);
    expect(await seenBy(as('newcomer'))).toMatchObject({ reachable: [null, null], names: [] });
  });
});
