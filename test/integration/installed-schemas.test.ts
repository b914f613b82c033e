import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { checkJson, command, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { asoLabels, crdOf, rebuiltCrd, type Crd } from '../support/crds';
import { manifest, operatorDeployment, PASSWORD, resourceGroup, type Manifest } from '../support/fixtures';
import { eventually } from '../support/loopback';
import { startMirror } from '../support/releases';
import { brief, briefGaps, named } from '../support/reports';
import { scratchFile, scratchFolder } from '../support/scratch';
import { startServe } from '../support/serve';

const TEXT = { type: 'string' } as const;
const GROUP = 'resources/ResourceGroup';

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
  await plane.admin.create(operatorDeployment('default', 'aso:v2.20.0'));
});
afterEach(() => plane.removeCrds());
afterAll(() => plane.stop());

/** The CRD of 2.20, or of the release that it is labelled with, with more fields. */
function crdWith(type: string, label: string, fields = {}, release = 'v2.20.0'): Crd {
  const crd = structuredClone(rebuiltCrd(type, release));
  for (const { schema } of crd.spec.versions)
    Object.assign(schema.openAPIV3Schema.properties!.spec.properties!, fields);
  return { ...crd, metadata: { ...crd.metadata, labels: asoLabels(label) } };
}

function cartCrd(label: string) {
  const spec = { type: 'object', fields: { adminPassword: TEXT, originalVersion: TEXT } } as const;
  return crdOf('shop.azure.com', 'Cart', [['v20270101', spec]], 'v20270101', asoLabels(label));
}

const cart = manifest('shop/v20270101/Cart', 'cart', {
  adminPassword: PASSWORD,
  originalVersion: 'v20270101',
});
const zoned = { ...resourceGroup(), spec: { location: 'westeurope', zone: 'a' } };

function runOperator(release: string) {
  const deployment = operatorDeployment('default', `aso:${release}`);
  return plane.admin.request('PATCH', plane.admin.pathOf(deployment), { spec: deployment.spec });
}

async function install(release: string, crds: Crd[], objects: Manifest[]) {
  await Promise.all([runOperator(release), plane.admin.installCrds(crds)]);
  await Promise.all(objects.map(plane.admin.create));
}

const inCluster = () => ['--kubeconfig', plane.kubeconfig()];
const snapshot = async () => (await command(['snapshot', ...inCluster()])).stdout;

/** The report on the cluster, which a snapshot that was taken under the built-in catalogue must repeat. */
async function check(...args: string[]) {
  const live = await checkJson([...inCluster(), ...args]);
  const text = await snapshot();
  const { report } = await checkJson(['--snapshot', '-', ...args], text);
  expect([report.verdict, brief(report), report.gaps]).toEqual([
    live.report.verdict,
    brief(live.report),
    live.report.gaps,
  ]);
  expect(text + live.stdout).not.toContain(PASSWORD);
  return live.report;
}

describe('a release whose schemas the catalogue lacks', () => {
  it.each(['v2.22.0', 'v2.25.1'])('%s is ready by its own CRDs', async (release) => {
    await install(release, [crdWith(GROUP, release, { zone: TEXT }), cartCrd(release)], [zoned, cart]);
    const report = await check();
    expect([report.verdict, brief(report), named(report, 'cart').version]).toEqual([
      'ready',
      [],
      'v20270101',
    ]);
    expect(report.sources[0].operators[0]).toMatchObject({ installed: release, target: release });
    expect((await planJson(inCluster())).plan.verdict).toBe('ready');
  });

  it('is the start of an upgrade to a downloaded one, which drops a field that is new in it', async () => {
    await install('v2.23.0', [crdWith(GROUP, 'v2.23.0', { zone: TEXT })], [zoned]);
    expect(briefGaps(await check('--target', '2.24'))).toEqual(['no-schemas v2.24.0']);

    const flags = ['--releases-url', (await startMirror(['v2.24.0'])).url, '--data-dir', scratchFolder()];
    const { report } = await checkJson([...inCluster(), '--target', '2.24', '--fetch', ...flags]);
    expect([brief(report), report.gaps]).toEqual([
      expect.arrayContaining(['blocker field-removed v2.24.0 spec.zone']),
      [],
    ]);
    expect(brief(await check('--target', '2.24', ...flags))).toEqual(brief(report));
  });

  it('stays a gap while a CRD is of an older release, unless the notes say that its kind is dropped', async () => {
    const leftover = crdWith('dbformariadb/Database', 'v2.21.0');
    await install('v2.22.0', [crdWith(GROUP, 'v2.22.0'), leftover], [resourceGroup()]);
    expect((await check()).verdict).toBe('ready');
    await plane.admin.installCrds([crdWith('managedidentity/UserAssignedIdentity', 'v2.20.0')]);
    expect(briefGaps(await check())).toEqual(['no-schemas v2.22.0']);
  });

  it('is followed through an upgrade by the dashboard', async () => {
    await install('v2.20.0', [crdWith(GROUP, 'v2.20.0')], [resourceGroup()]);
    expect(await snapshot()).not.toContain('"schemas":');
    const served = await startServe(inCluster());
    onTestFinished(async () => void (await served.stop()));
    const untilShown = (route: string, expected: object) =>
      eventually(async () => expect(await served.get(route)).toMatchObject(expected));
    await untilShown('summary', { verdict: 'incomplete', counts: { resources: 1 } });

    await plane.admin.replaceCrd(crdWith(GROUP, 'v2.23.0', { zone: TEXT }));
    await install('v2.23.0', [cartCrd('v2.23.0')], [cart]);
    await untilShown('summary', { verdict: 'ready', counts: { resources: 2, gaps: 0 } });
    expect((await served.get('summary')).releases.at(-1)).toMatchObject({
      version: 'v2.23.0',
      hasSchemas: true,
    });
    await untilShown('report?target=2.23', { verdict: 'ready' });
    const { id } = named(await served.get('report'), 'cart');
    for (const route of [`resources/${id}`, 'plan', 'catalogue', 'kinds'])
      expect([route, (await served.request(route)).status]).toEqual([route, 200]);
  });
});

describe('a fork', () => {
  const FORK = 'v2.18.0-shop.3';
  const crds = () => [crdWith(GROUP, FORK, { zone: TEXT }, 'v2.18.0'), cartCrd(FORK)];

  it("is ready for upstream's release until an object uses what only the fork has", async () => {
    await install(FORK, crds(), [resourceGroup('plain')]);
    const before = await check();
    expect([before.verdict, before.sources[0].notices]).toEqual([
      'ready',
      [expect.stringMatching(/differ from upstream's v2.18.0.*carts.*resourcegroups/)],
    ]);

    await Promise.all([zoned, cart].map(plane.admin.create));
    expect(brief(await check()).sort()).toEqual([
      'blocker field-removed v2.19.0 spec.zone',
      'blocker kind-removed v2.19.0 kind',
    ]);
    expect((await check('--target', '2.18')).verdict).toBe('ready');
  });

  it("loses a version of its own with upstream's next patch release", async () => {
    const crd = crdWith(GROUP, 'v2.15.0-shop.1', {}, 'v2.15.0');
    crd.spec.versions = crd.spec.versions.flatMap(({ name, storage, ...rest }) => [
      { ...rest, name, storage: false },
      ...(storage ? ['', 'storage'] : []).map((suffix) => ({
        ...rest,
        name: `v20270101${suffix}`,
        storage: suffix !== '',
      })),
    ]);
    const group = {
      ...resourceGroup('rg', {}, 'v20270101'),
      spec: { location: 'x', originalVersion: 'v20270101' },
    };
    await install('v2.15.0-shop.1', [crd], [group]);
    expect((await check('--target', '2.15')).verdict).toBe('ready');
    expect(brief(await check('--target', '2.15.1')).sort()).toEqual([
      'blocker stored-version-removed v2.15.1 status.storedVersions',
      'blocker version-removed v2.15.1 spec.originalVersion',
    ]);
    const { plan, stdout } = await planJson(inCluster());
    expect([plan.verdict, stdout.includes('asoctl clean crds')]).toEqual(['blocked', false]);
  });
});

it("one cluster's schemas have no say in another's verdict", async () => {
  await install('v2.22.0', [crdWith(GROUP, 'v2.22.0')], [resourceGroup()]);
  const newer = JSON.parse(await snapshot());
  await Promise.all([runOperator('v2.20.0'), plane.admin.replaceCrd(crdWith(GROUP, 'v2.20.0'))]);
  const [older] = JSON.parse(await snapshot()).sources;
  const fleet = scratchFile(
    JSON.stringify({ ...newer, sources: [...newer.sources, { ...older, name: 'older' }] }),
  );

  const served = await startServe(['--snapshot', fleet]);
  onTestFinished(async () => void (await served.stop()));
  for (const { sources } of [(await checkJson(['--snapshot', fleet])).report, await served.get('summary')])
    expect(sources).toMatchObject([{ verdict: 'ready' }, { verdict: 'incomplete' }]);
});
