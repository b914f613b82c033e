import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { omit } from 'es-toolkit/object';
import { split } from 'shlex';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Action, PlannedUpgrade, Step } from '../../lib/model/plan';
import { isAfter } from '../../lib/model/release';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import type { Verification } from '../../lib/model/verification';
import { findTool } from '../support/binaries';
import { OPERATOR_NAMESPACE } from '../support/clusters';
import { command, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import {
  inGroup,
  LAST_APPLIED,
  managedCluster,
  manifest,
  operatorDeployment,
  POLICY,
  resourceGroup,
  type Manifest,
} from '../support/fixtures';
import { withSchemasOf } from '../support/light-crds';
import { eventually } from '../support/loopback';
import { startOperator } from '../support/operator';
import { scratchFolder } from '../support/scratch';
import { paste } from '../support/shell';
import { startWebhook } from '../support/webhook';

const KINDS = [
  'resources/ResourceGroup',
  'containerservice/ManagedCluster',
  'dbforpostgresql/FlexibleServer',
  'dbforpostgresql/FlexibleServersDatabase',
];
const CREDENTIAL = 'serviceoperator.azure.com/credential-from';
const LAST_RECONCILED = 'serviceoperator.azure.com/last-reconciled-version';
const FLUX = { 'kustomize.toolkit.fluxcd.io/name': 'aso', 'kustomize.toolkit.fluxcd.io/namespace': 'flux' };
const READY = { conditions: [{ type: 'Ready', status: 'True', reason: 'Succeeded' }] };

const shop = { namespace: 'shop' };
const manifests: Record<string, Manifest> = {
  shared: resourceGroup('shared', { annotations: { [POLICY]: 'skip' } }),
  aks: managedCluster('v1api20231001', {
    owner: { name: 'shared' },
    dnsPrefix: 'aks',
    operatorSpec: { secrets: { adminCredentials: { name: 'kubeconfig', key: 'key' } } },
  }),
  rg: resourceGroup('rg', shop),
  db: inGroup(
    'dbforpostgresql/v1api20221201/FlexibleServer',
    'db',
    { sku: { name: 'Standard_D4s_v3', tier: 'GeneralPurpose' }, authConfig: { passwordAuth: 'Disabled' } },
    { ...shop, annotations: { [CREDENTIAL]: 'shop', [POLICY]: 'detach-on-delete' } },
  ),
  orders: manifest(
    'dbforpostgresql/v1api20221201/FlexibleServersDatabase',
    'orders',
    { owner: { name: 'db' } },
    shop,
  ),
};

// It does to the CRDs what asoctl does. The objects have all been written since their storage version changed.
const ASOCTL = `for crd in $(kubectl get crd -o name); do
  hub=$(kubectl get "$crd" -o 'jsonpath={.spec.versions[?(@.storage==true)].name}') &&
  kubectl patch "$crd" --subresource status --type merge -p "{\\"status\\":{\\"storedVersions\\":[\\"$hub\\"]}}" || exit 1
done`;

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
let operator: ReturnType<typeof startOperator>;
let folder: string;
let kubeconfig: string;
/** The last backup of the walk, with the objects of that moment and the plan's way back. */
let saved: { backup: string; release: string; objects: object; recovery: Step[] };

const KEPT_SCHEMAS = /^v1api(20231001|20240901|20250801|20221201|20210601)$/;
const crdsOf = (release: string) =>
  KINDS.map((type) => webhook.attach(withSchemasOf(KEPT_SCHEMAS, rebuiltCrd(type, release))));

async function run(line: string) {
  const result = await paste(line, folder);
  expect(result, line).toMatchObject({ code: 0 });
  return result.stdout;
}

async function apply(object: Manifest, manager = 'kustomize-controller') {
  writeFileSync(path.join(folder, 'object.json'), JSON.stringify(object));
  await run(
    `kubectl --kubeconfig ${kubeconfig} apply --server-side --force-conflicts --field-manager ${manager} -f object.json`,
  );
}

function deploymentOf(release: string): Manifest {
  const base = operatorDeployment(OPERATOR_NAMESPACE, `azureserviceoperator:${release}`, FLUX, {
    args: ['--crd-pattern=resources.azure.com/*'],
  });
  const strategy = isAfter('v2.12.0', release) ? {} : { strategy: { type: 'Recreate' } };
  return { ...base, spec: { ...base.spec, replicas: 1, ...strategy } };
}

/** What the Deployment controller would write, an hour after. */
async function setRollout(
  reason: 'NewReplicaSetAvailable' | 'ProgressDeadlineExceeded' | 'ReplicaSetUpdated',
) {
  const live = await plane.admin.request('GET', plane.admin.pathOf(deploymentOf('v2.10.0')));
  const available = reason === 'NewReplicaSetAvailable' ? 1 : 0;
  const lastUpdateTime = new Date(Date.now() - 3_600_000).toISOString();
  await plane.admin.setStatus(live, {
    observedGeneration: live.metadata.generation,
    replicas: 1,
    updatedReplicas: 1,
    readyReplicas: available,
    availableReplicas: available,
    conditions: [{ type: 'Progressing', status: 'True', reason, lastUpdateTime }],
  });
}

async function reconcile(release: string, except?: string) {
  await Promise.all(['default', 'shop'].map(operator.untilClaimed));
  for (const { path, metadata } of await operator.list()) {
    if (metadata.name === except) continue;
    await plane.admin.request('PATCH', `${path}/status`, { status: { ...READY, pass: release } });
    if (!isAfter('v2.15.0', release))
      await plane.admin.request('PATCH', path, { metadata: { labels: { [LAST_RECONCILED]: release } } });
  }
}

const liveObject = async (name: string) =>
  (await operator.list()).find(({ metadata }) => metadata.name === name)!;

/** The printed command in this process, with its wait or without. */
async function verify(line: string, waits = false) {
  const words = split(line).slice(1, waits ? undefined : -2);
  const args = words.map((word) => (word.startsWith('aso-before') ? path.join(folder, word) : word));
  const { code, stdout, stderr } = await command([...args, '-o', 'json']);
  const { checks } = (JSON.parse(stdout) as Verification).sources[0];
  const problems = checks.flatMap(({ id, problems }) =>
    problems.map(({ message, subjects }) => `${id}: ${message} ${subjects.join()}`),
  );
  return { code, problems, stderr };
}

/** All of each object that outlasts one life of it, with its owners by name. */
async function objectsNow() {
  const entries = (await operator.list()).map(async ({ path, metadata: { name }, spec }) => {
    const written = await plane.admin.request('GET', path.replace(/v\w+storage/, spec.originalVersion));
    const { labels = {}, annotations, ownerReferences = [] } = written.metadata;
    const owners = ownerReferences.map((link: { kind: string; name: string }) => `${link.kind}/${link.name}`);
    const kept = { labels: omit(labels, [LAST_RECONCILED]), annotations, owners: owners.sort() };
    return [name, { apiVersion: written.apiVersion, ...kept, spec: written.spec, stored: spec }];
  });
  return Object.fromEntries(await Promise.all(entries));
}

const commandOf = (steps: Step[], wanted: Action) =>
  steps.find(({ action }) => action === wanted)!.commands[0];

async function failsOnADeadRollout(line: string) {
  await setRollout('ProgressDeadlineExceeded');
  expect(await verify(line, true)).toEqual({
    code: 3,
    problems: expect.arrayContaining([
      expect.stringMatching(/^operator: .*ProgressDeadlineExceeded.*0 available/),
    ]),
    stderr: 'Waiting will not fix this.\n',
  });
}

async function failsOnEachRegression(line: string, release: string) {
  const failure = {
    conditions: [{ type: 'Ready', status: 'False', severity: 'Error', reason: 'AuthorizationFailed' }],
  };
  const annotation = (key: string, value: string | null) => ({ metadata: { annotations: { [key]: value } } });
  const planted: [name: string, patch: object, undo: object, problem: RegExp][] = [
    [
      'shared',
      annotation(POLICY, null),
      annotation(POLICY, 'skip'),
      /^changes: Delete protection lost.* default\/shared$/,
    ],
    [
      'db',
      annotation(CREDENTIAL, null),
      annotation(CREDENTIAL, 'shop'),
      /^changes: Credential changed.* shop\/db$/,
    ],
    [
      'db',
      { spec: { authConfig: null } },
      { spec: manifests.db.spec },
      /^changes: Field lost: spec.authConfig/,
    ],
    [
      'aks',
      { spec: { operatorSpec: null } },
      { spec: manifests.aks.spec },
      /^changes: No longer exports.*Secret kubeconfig/,
    ],
    [
      'orders',
      { spec: { owner: { name: 'other' } } },
      { spec: manifests.orders.spec },
      /^changes: Owner changed/,
    ],
    ['db', { status: failure }, { status: READY }, /^health: Newly failing: AuthorizationFailed/],
    [
      'shared',
      { metadata: { labels: { [LAST_RECONCILED]: 'v2.15.0' } } },
      { metadata: { labels: { [LAST_RECONCILED]: release } } },
      /^reconciled: Not reconciled by .* default\/shared$/,
    ],
  ];
  for (const [name, patch, undo, problem] of planted) {
    const at = `${(await liveObject(name)).path}${'status' in patch ? '/status' : ''}`;
    await plane.admin.request('PATCH', at, patch);
    expect(await verify(line)).toMatchObject({ code: 3, problems: [expect.stringMatching(problem)] });
    await plane.admin.request('PATCH', at, undo);
  }
}

async function upgrade({ to }: PlannedUpgrade, line: string) {
  expect(await verify(line), `before ${to}`).toMatchObject({
    code: 3,
    problems: expect.arrayContaining([expect.stringMatching(`^operator: The operator runs .*, not ${to}`)]),
  });
  await apply(deploymentOf(to));
  if (to === 'v2.11.0') {
    await failsOnADeadRollout(line);
    await setRollout('NewReplicaSetAvailable');
    expect((await verify(line)).problems).toEqual([
      expect.stringMatching(/^crds: CRDs are those of v2.10.0/),
    ]);
  }
  await operator.upgradeTo(crdsOf(to));
  if (to === 'v2.13.0') {
    await setRollout('ReplicaSetUpdated');
    const waiting = verify(line, true);
    await setTimeout(1500);
    await setRollout('NewReplicaSetAvailable');
    expect(await waiting).toMatchObject({ code: 0 });
  }
  await setRollout('NewReplicaSetAvailable');
  await reconcile(to);
}

describe.skipIf(!findTool('kube-controller-manager') || !findTool('kubectl'))(
  'the plan from 2.10 to 2.20',
  () => {
    beforeAll(async () => {
      [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
      kubeconfig = plane.kubeconfig();
      const programs = {
        'aso-ready': `exec ${process.execPath} ${path.join(PACKAGE_ROOT, 'bin', 'aso-ready.js')} "$@"`,
        asoctl: ASOCTL,
      };
      folder = scratchFolder(programs);
      for (const name of Object.keys(programs)) chmodSync(path.join(folder, name), 0o700);
      await Promise.all([OPERATOR_NAMESPACE, 'shop'].map(plane.admin.createNamespace));
      await plane.admin.installCrds(crdsOf('v2.10.0'));
      operator = startOperator(plane.admin, crdsOf('v2.10.0'));

      const keeper = await plane.admin.create({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'keeper', ...shop },
      });
      Object.assign(manifests.rg.metadata, {
        ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'keeper', uid: keeper.metadata.uid }],
        annotations: { [LAST_APPLIED]: JSON.stringify(resourceGroup('rg', shop)) },
      });
      await apply({
        apiVersion: 'v1',
        kind: 'List',
        metadata: { name: '' },
        items: [deploymentOf('v2.10.0'), ...Object.values(manifests)],
      });
      await setRollout('NewReplicaSetAvailable');
      await reconcile('v2.10.0');
    });
    afterAll(async () => {
      await operator.stop();
      await Promise.all([plane.stop(), webhook.stop()]);
    });

    it('is walked as printed, and verify passes only where a step has worked', async () => {
      const walked: string[] = [];
      for (let running = 'v2.10.0'; running !== 'v2.20.0';) {
        const [{ first, hops, recovery }] = (await planJson(['--kubeconfig', kubeconfig, '--target', '2.20']))
          .plan.sources;
        const [hop] = hops;
        const line = commandOf(hop.steps, 'verify');
        for (const { action, commands, replacement, resources } of [...first, ...hop.steps]) {
          walked.push(action);
          if (action === 'upgrade') await upgrade(hop, line);
          if (action === 'backup')
            saved = { backup: hop.wayBack.backup!, release: running, objects: await objectsNow(), recovery };
          if (action === 'clean-crds')
            expect(await verify(line)).toMatchObject({
              code: 3,
              problems: [expect.stringMatching(/^stored-versions: v2.18.0 will be refused/)],
            });
          if (action === 'verify' && hop.to === 'v2.16.0') await failsOnEachRegression(line, hop.to);
          for (const { name, group } of replacement ? resources : []) {
            manifests[name].apiVersion = `${group}/${replacement!.version}`;
            await apply(manifests[name]);
          }
          for (const printed of commands) await run(printed);
        }
        expect(
          hop.steps.some(({ action }) => action === 'backup'),
          hop.to,
        ).toBe(hop.wayBack.possible !== true);
        running = hop.to;

        if (hop.to !== 'v2.11.0') continue;
        for (const action of ['backup', 'snapshot'] as const)
          expect(await paste(commandOf(hop.steps, action), folder), `a second ${action}`).toMatchObject({
            code: 1,
            stderr: expect.stringContaining('Move it away'),
          });
      }
      const times = (wanted: Action) => walked.filter((action) => action === wanted).length;
      expect((['snapshot', 'verify', 'move-version', 'clean-crds'] as const).map(times)).toEqual([
        10, 10, 1, 1,
      ]);
    });

    it('leaves nothing behind of a backup that could not read everything', async () => {
      await plane.admin.grant(
        'reader',
        [
          {
            apiGroups: [
              'apiextensions.k8s.io',
              '',
              'resources.azure.com',
              'containerservice.azure.com',
              'dbforpostgresql.azure.com',
            ],
            resources: ['customresourcedefinitions', '*'],
          },
        ],
        undefined,
        ['list'],
      );
      const { code, stderr } = await paste(
        `sh aso-backup.sh save partial --kubeconfig ${plane.kubeconfig('reader')}`,
        folder,
      );
      expect([code, stderr, existsSync(path.join(folder, 'partial'))]).toEqual([
        1,
        expect.stringMatching(/Forbidden[^]*Nothing was saved/),
        false,
      ]);
    });

    it('has a way back that restores equal objects, and deletes nothing in Azure', async () => {
      const { admin } = plane;
      const { backup, release, objects, recovery } = saved;
      const step = (action: Action) => `BACKUP=${backup}\n${commandOf(recovery, action)}`;
      const complaintOf = async (action: Action) => {
        const { code, stderr } = await paste(step(action), folder);
        expect(code, stderr).toBe(1);
        return stderr;
      };
      const secret = () => admin.request('GET', '/api/v1/namespaces/default/secrets/kubeconfig');
      const exported = await secret();
      const files = path.join(folder, backup, 'objects');
      expect(statSync(path.join(folder, backup)).mode & 0o077).toBe(0);
      expect(
        readdirSync(files)
          .map((name) => readFileSync(path.join(files, name), 'utf8'))
          .join(),
      ).not.toMatch(/"(uid|finalizers|status)"/);
      const plain = await run(
        `kubectl --kubeconfig ${kubeconfig} -n shop get flexibleservers.v1api20210601.dbforpostgresql.azure.com db -o json`,
      );
      expect(JSON.parse(plain).spec, 'the oldest version drops a field').not.toHaveProperty('authConfig');

      plane.startGarbageCollector();
      const stale = {
        apiVersion: exported.metadata.ownerReferences[0].apiVersion.replace(
          /v\w+$/,
          (await liveObject('aks')).spec.originalVersion,
        ),
        kind: 'ManagedCluster',
        name: 'aks',
        uid: '0',
      };
      const canary = await admin.create({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'canary', namespace: 'default', ownerReferences: [stale] },
      });
      await eventually(() => expect(admin.request('GET', admin.pathOf(canary))).rejects.toThrow('404'));
      await admin.create(resourceGroup('newer'));
      const dbPath = (await liveObject('db')).path;
      await admin.request('PATCH', (await liveObject('orders')).path, { spec: { charset: 'utf8' } });
      await reconcile('v2.20.0');

      expect(await complaintOf('reapply')).toContain('reset comes first');
      expect(await complaintOf('restore')).toContain('has not been restored in this cluster');
      expect(await complaintOf('reset')).toContain('ASO is not stopped');
      await run(step('suspend'));
      await admin.create({
        apiVersion: 'v1',
        kind: 'ServiceAccount',
        metadata: { name: 'default', ...shop },
      });
      const containers = [{ name: 'manager', image: 'mirror.test/azureserviceoperator:v2.20.0' }];
      const pod = await admin.create({
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'last', ...shop },
        spec: { containers },
      });
      expect(await complaintOf('reset')).toContain('ASO is not stopped: Pod shop/last.');
      await admin.remove(pod);
      await operator.stop();
      await webhook.stop();
      const rules = [
        { apiGroups: ['resources.azure.com'], apiVersions: ['*'], resources: ['*'], operations: ['UPDATE'] },
      ];
      await admin.create({
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingWebhookConfiguration',
        metadata: { name: 'azureserviceoperator-validating-webhook-configuration' },
        webhooks: [
          {
            name: 'validate.resources.azure.com',
            clientConfig: {
              service: { name: 'azureserviceoperator-webhook-service', namespace: OPERATOR_NAMESPACE },
            },
            rules,
            sideEffects: 'None',
            admissionReviewVersions: ['v1'],
          },
        ],
      });
      expect(
        (await verify(`aso-ready verify --kubeconfig ${kubeconfig} --target 2.20 --rollout-only --wait 1s`))
          .problems,
      ).toEqual([
        expect.stringMatching(/^operator: The operator is scaled to 0/),
        expect.stringMatching(/^webhook: No object can be converted/),
      ]);
      // As if something had put the finalizers back at once.
      const undone = path.join(folder, 'kubectl');
      const script = `case "$*" in *--local*) ;; *'"finalizers":null'*) exit ;; esac; exec ${findTool('kubectl')} "$@"`;
      writeFileSync(undone, script, { mode: 0o700 });
      expect(await complaintOf('reset')).toContain('Something still writes these');
      rmSync(undone);
      await admin.request('PATCH', dbPath, { spec: { version: '16' } });
      expect(await run(step('reset'))).toContain(
        'Newer than the backup, and left in Azure: default/resourcegroups.resources.azure.com/newer',
      );

      webhook = await startWebhook();
      await apply(deploymentOf(release));
      operator = startOperator(admin, crdsOf(release));
      await operator.upgradeTo(crdsOf(release));
      await setRollout('NewReplicaSetAvailable');
      const backAgain = `aso-ready verify --kubeconfig ${kubeconfig} --target ${release} --wait 1s`;
      const gone = await verify(backAgain.replace('--wait', '--before aso-before-test-v2.20.0.json --wait'));
      expect(gone).toMatchObject({
        code: 3,
        problems: [expect.stringMatching(/^changes: Gone from the cluster/)],
      });
      await run(step('reapply'));
      await reconcile(release, 'aks');
      const policies = async () =>
        Object.fromEntries(
          (await operator.list()).map(({ metadata }) => [metadata.name, metadata.annotations![POLICY]]),
        );
      expect(new Set(Object.values(await policies()))).toEqual(new Set(['skip']));
      expect(await complaintOf('restore')).toContain('aks stays skip: it is not Ready');
      await reconcile(release);
      expect(await run(step('restore'))).toMatch(
        /^(?=[^]*orders stays skip: it changed after)(?=[^]*db stays skip: it changed after)/,
      );
      writeFileSync(path.join(folder, backup, 'changed'), '');
      await run(step('restore'));
      expect(await complaintOf('reapply')).toContain('restored here already');

      expect(await objectsNow()).toEqual(objects);
      expect(['default', 'shop'].flatMap(operator.azureDeletesIn)).toEqual([]);
      expect(await secret()).toMatchObject({
        metadata: {
          uid: exported.metadata.uid,
          ownerReferences: [{ uid: (await liveObject('aks')).metadata.uid }],
        },
        data: exported.data,
      });
      await setRollout('NewReplicaSetAvailable');
      expect((await verify(backAgain)).code).toBe(0);

      await admin.request('PATCH', (await liveObject('rg')).path, {
        metadata: { annotations: { [POLICY]: 'skip' } },
      });
      expect(await run(step('restore'))).toContain('rg stays skip: that was set after');
      const ofAnotherStep = `BACKUP=aso-backup-test-v2.10.0\n${commandOf(recovery, 'reapply')}`;
      expect((await paste(ofAnotherStep, folder)).stderr).toContain('This would overwrite');
    });
  },
);
