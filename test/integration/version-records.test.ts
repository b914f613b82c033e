import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findTool } from '../support/binaries';
import { checkJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { managedCluster, manifest, type Manifest } from '../support/fixtures';
import { helmRelease } from '../support/helm';
import { eventually } from '../support/loopback';
import { scratchFile, scratchFolder } from '../support/scratch';
import { paste } from '../support/shell';
import { startWebhook } from '../support/webhook';

const GROUP = 'containerservice.azure.com';
// 2.18 removes the first, and its storage version.
const [OLD, NEW, STORAGE] = ['v1api20231001', 'v1api20240901', 'v1api20250801storage'];
const [HELM_3, FAULTY_HELM, HELM_4] = ['3.19.0', '4.1.0', '4.1.1'].map(helmRelease) as string[];
const KEEP = { annotations: { 'helm.sh/resource-policy': 'keep' } };
const POOLS = 'managedclustersagentpools';

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;

const crdsOf = (release: string) =>
  ['ManagedCluster', 'ManagedClustersAgentPool'].map((kind) =>
    webhook.attach(rebuiltCrd(`containerservice/${kind}`, release)),
  );
const pool = (name: string, version: string, metadata = {}, spec = {}) =>
  manifest(
    `containerservice/${version}/ManagedClustersAgentPool`,
    name,
    { owner: { name: 'aks' }, ...spec },
    metadata,
  );
const pathOf = (name: string, version = STORAGE, plural = POOLS) =>
  `/apis/${GROUP}/${version}/namespaces/default/${plural}/${name}`;
const live = (name: string) => plane.admin.request('GET', pathOf(name));
const isThere = (name: string) =>
  live(name).then(
    () => true,
    (error) => (error.message.includes(': 404 ') ? false : Promise.reject(error)),
  );
const run = (program: string, args: string) =>
  paste(`${program} --kubeconfig ${plane.kubeconfig()} ${args}`, scratchFolder());
const apply = (object: Manifest, flags = '--server-side') =>
  run('kubectl', `apply ${flags} -f ${scratchFile(JSON.stringify(object), 'object.json')}`);

/** Installs or upgrades a release that holds the one object, and has its name. */
function release(helm: string, object: Manifest) {
  const { apiVersion, kind, metadata, spec } = object;
  const chart = scratchFolder({
    'Chart.yaml': 'apiVersion: v2\nname: pool\nversion: 1.0.0\n',
    'templates/pool.yaml': `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: ${JSON.stringify(metadata)}\nspec: ${JSON.stringify(spec)}\n`,
  });
  return run(helm, `upgrade --install ${metadata.name} ${chart}`);
}

async function succeeds(result: ReturnType<typeof paste>) {
  expect(await result).toMatchObject({ code: 0 });
}

async function findingsOn(name: string, from = '2.17') {
  const { report } = await checkJson([
    '--kubeconfig',
    plane.kubeconfig(),
    '--from',
    from,
    '--target',
    '2.18',
  ]);
  const { id } = report.resources.find((resource) => resource.name === name)!;
  return report.findings.filter(({ resource, severity }) => resource === id && severity !== 'info');
}
const briefOn = async (name: string, from?: string) =>
  (await findingsOn(name, from)).map(({ severity, rule }) => `${severity} ${rule}`);
async function mend(name: string, rule: string, from?: string) {
  const [command] = (await findingsOn(name, from)).find((finding) => finding.rule === rule)!.commands;
  return paste(command, scratchFolder());
}

async function child(name: string, ownerName: string) {
  const owner = await plane.admin.create(managedCluster(NEW, {}, ownerName));
  const link = {
    apiVersion: `${GROUP}/${OLD}storage`,
    kind: owner.kind,
    name: ownerName,
    uid: owner.metadata.uid,
  };
  await plane.admin.create(pool(name, NEW, { ownerReferences: [link] }));
}
const deleteOwner = (name: string) => plane.admin.request('DELETE', pathOf(name, STORAGE, 'managedclusters'));

/** Applied server-side, with ASO's entry from the time when an older version was stored. */
async function withOldStatusEntry(name: string) {
  await succeeds(apply(pool(name, NEW, {}, { count: 1, maxPods: 30 })));
  await plane.admin.request('PATCH', `${pathOf(name, `${OLD}storage`)}/status?fieldManager=aso-controller`, {
    status: { id: 'old' },
  });
}

describe.skipIf(!HELM_3 || !FAULTY_HELM || !HELM_4 || !findTool('kube-controller-manager'))(
  'a version that 2.18 removes',
  () => {
    beforeAll(async () => {
      [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
      await plane.admin.installCrds(crdsOf('v2.17.0'));
    });
    afterAll(() => Promise.all([plane.stop(), webhook.stop()]));

    describe('before the removal', () => {
      it('Helm 4.1.0 deletes an object whose version changes, which the remedy says first', async () => {
        await succeeds(release(FAULTY_HELM, pool('lost', OLD)));
        const [{ remedy }] = await findingsOn('lost');
        expect(remedy).toMatch(/^Use Helm 3, or 4\.1\.1 or later.*resource-policy: keep.*mapkubeapis/);
        await succeeds(release(FAULTY_HELM, pool('lost', NEW)));
        expect(await isThere('lost')).toBe(false);
      });

      it.each([
        ['too late in the same upgrade', 'late', HELM_3, {}, KEEP, false],
        ['no use if the new chart drops it', 'dropped', FAULTY_HELM, KEEP, {}, false],
        ['enough if set before and left', 'kept', FAULTY_HELM, KEEP, KEEP, true],
        ['enough for a release of Helm 3 too', 'kept-3', HELM_3, KEEP, KEEP, true],
      ])('resource-policy: keep is %s', async (_, name, installer, before, after, survives) => {
        await succeeds(release(installer, pool(name, OLD)));
        if (before === KEEP) await succeeds(release(FAULTY_HELM, pool(name, OLD, before)));
        await succeeds(release(FAULTY_HELM, pool(name, NEW, after)));
        expect(await isThere(name)).toBe(survives);
      });

      it.each([
        ['3', HELM_3],
        ['4', HELM_4],
      ])('a release of Helm %s blocks until it has moved, though its object has', async (major, helm) => {
        const name = `moving-${major}`;
        await succeeds(release(helm, pool(name, OLD)));
        const { uid } = (await live(name)).metadata;
        await succeeds(apply(pool(name, NEW), ''));
        expect(await briefOn(name)).toEqual(['blocker helm-release-outdated']);
        await succeeds(release(helm, pool(name, NEW)));
        // Helm 3 has left no trace of that, so its record is corrected by hand.
        if (helm === HELM_3) await succeeds(mend(name, 'helm-release-outdated'));
        expect(await briefOn(name)).toEqual([]);
        expect(await live(name)).toMatchObject({ metadata: { uid }, spec: { originalVersion: NEW } });
      });

      it('a move by Helm 3 alone is no blocker, and is on record with the next change', async () => {
        await succeeds(release(HELM_3, pool('moved', OLD)));
        await succeeds(release(HELM_3, pool('moved', NEW)));
        expect(await briefOn('moved')).toEqual(['warning version-mismatch']);
        await succeeds(release(HELM_3, pool('moved', NEW, { labels: { moved: 'yes' } })));
        expect(await briefOn('moved')).toEqual([]);
      });

      it('the commands mend ownerReferences and managedFields, and leave the version alone', async () => {
        await child('early', 'early-owner');
        await withOldStatusEntry('mended');
        await succeeds(mend('early', 'owner-reference-outdated'));
        await succeeds(mend('mended', 'managed-fields-outdated'));
        for (const name of ['early', 'mended'])
          expect([await briefOn(name), (await live(name)).spec.originalVersion]).toEqual([[], NEW]);
      });
    });

    describe('after the removal', () => {
      beforeAll(async () => {
        for (const [name, helm] of [
          ['stranded-3', HELM_3],
          ['stranded-4', HELM_4],
        ]) {
          await succeeds(release(helm, pool(name, OLD)));
          await succeeds(apply(pool(name, NEW), ''));
        }
        for (const name of ['orphan', 'adopted', 'doomed', 'mended-late']) await child(name, `${name}-owner`);
        for (const name of ['erased', 'refused']) await withOldStatusEntry(name);
        for (const crd of crdsOf('v2.18.0')) await plane.admin.replaceCrd(crd);
        await eventually(async () => {
          const { versions } = await plane.admin.request('GET', `/apis/${GROUP}`);
          expect(JSON.stringify(versions)).not.toContain(OLD);
        });
        plane.startGarbageCollector();
      });

      it.each([
        ['3', HELM_3],
        ['4', HELM_4],
      ])(
        'Helm %s cannot upgrade until the printed mapping is applied to its release',
        async (major, helm) => {
          const name = `stranded-${major}`;
          const corrected = pool(name, NEW, { labels: { moved: 'yes' } });
          expect((await release(helm, corrected)).stderr).toContain('from current release manifest');
          const [{ rule, severity, remedy }] = await findingsOn(name, '2.18');
          expect([rule, severity]).toEqual(['helm-release-outdated', 'blocker']);

          // Stands in for the mapkubeapis plugin, which replaces the one text by the other in the stored manifest.
          const [{ deprecatedAPI, newAPI }] = JSON.parse(/\{"mappings".*?\]\}/.exec(remedy)![0]).mappings;
          const secret = `/api/v1/namespaces/default/secrets/sh.helm.release.v1.${name}.v1`;
          const { data } = await plane.admin.request('GET', secret);
          const stored = JSON.parse(gunzipSync(Buffer.from(atob(data.release), 'base64')).toString());
          stored.manifest = stored.manifest.replaceAll(deprecatedAPI, newAPI);
          const mapped = btoa(gzipSync(JSON.stringify(stored)).toString('base64'));
          await plane.admin.request('PATCH', secret, { data: { release: mapped } });
          await succeeds(mend(name, rule, '2.18'));

          await succeeds(release(helm, corrected));
          expect((await briefOn(name, '2.18')).filter((finding) => finding.startsWith('blocker'))).toEqual(
            [],
          );
        },
      );

      it('the releases that moved in time can be upgraded', async () => {
        await succeeds(release(HELM_3, pool('moved', NEW, {}, { count: 2 })));
        await succeeds(release(HELM_4, pool('moving-4', NEW, {}, { count: 2 })));
      });

      it('server-side apply fails on an old entry, and loses track of its fields once a write erases them', async () => {
        expect((await apply(pool('erased', NEW, {}, { count: 2 }))).stderr).toContain(
          'invalid group/version',
        );
        await plane.admin.request('PATCH', `${pathOf('erased')}/status`, { status: { id: 'new' } });
        expect([(await live('erased')).metadata.managedFields, await briefOn('erased', '2.18')]).toEqual([
          undefined,
          [],
        ]);
        expect((await apply(pool('erased', NEW, {}, { count: 2 }))).stderr).toContain('before-first-apply');
        await succeeds(apply(pool('erased', NEW, {}, { count: 2 }), '--server-side --force-conflicts'));
        expect((await live('erased')).spec.maxPods).toBe(30);
      });

      it('the command keeps server-side apply whole, run before the removal or after', async () => {
        await succeeds(mend('refused', 'managed-fields-outdated', '2.18'));
        for (const name of ['mended', 'refused']) {
          await succeeds(apply(pool(name, NEW, {}, { count: 2 })));
          expect((await live(name)).spec).toEqual({ count: 2, originalVersion: NEW, owner: { name: 'aks' } });
        }
      });

      it('the garbage collector leaves a child behind, and the command relinks only those whose owner lives', async () => {
        const { admin } = plane;
        await Promise.all(['orphan-owner', 'adopted-owner', 'early-owner'].map(deleteOwner));
        await admin.create(managedCluster(NEW, {}, 'adopted-owner'));
        await admin.request('PATCH', pathOf('doomed-owner', STORAGE, 'managedclusters'), {
          metadata: { finalizers: ['example.com/hold'] },
        });
        await deleteOwner('doomed-owner');
        await eventually(async () => expect(await isThere('early')).toBe(false), 120_000);

        const { code, stderr } = await mend('orphan', 'owner-reference-outdated', '2.18');
        expect([code, stderr.match(/^\S+(?= is left as it is)/gm)]).toEqual([
          1,
          ['adopted', 'doomed', 'orphan'],
        ]);
        expect(await briefOn('mended-late', '2.18')).toEqual([]);
        await deleteOwner('mended-late-owner');
        await eventually(async () => expect(await isThere('mended-late')).toBe(false), 120_000);
        for (const name of ['adopted', 'doomed', 'orphan'])
          expect((await live(name)).metadata.ownerReferences[0].apiVersion).toBe(`${GROUP}/${OLD}storage`);
      });
    });
  },
);
