import { describe, expect, it } from 'vitest';
import { planOf, stepsOf, type TestCluster } from '../../../../../test/support/clusters';
import { command } from '../../../../../test/support/command';
import {
  inGroup,
  managedCluster,
  manifest,
  operatorDeployment,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  windowsProfile,
  type Manifest,
} from '../../../../../test/support/fixtures';
import type { ManagingObject } from '../../../../model/inventory';
import { managedByOf } from '../../../../model/managed-by';
import type { Step } from '../../../../model/plan';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const byFlux = (name: string) => ({
  labels: { [`${FLUX}/name`]: name, [`${FLUX}/namespace`]: 'flux-system' },
});
const byArgo = { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:a/b:c/d' } };
const controlledBy = (apiVersion: string, kind: string) => ({
  namespace: 'default',
  ownerReferences: [{ apiVersion, kind, name: 'up', controller: true }],
});

/** The producer that `named` names, as read from the cluster with metadata of its own. */
function found(
  named: object,
  plural: string,
  own: object = {},
  switchState: ManagingObject['switchState'] = 'unset',
): ManagingObject {
  const [producer] = managedByOf({ ...named });
  return {
    producer,
    plural,
    namespace: producer.namespace ?? 'argocd',
    switchState,
    managedBy: managedByOf({ ...own }),
  };
}

const pool = (metadata = {}) =>
  manifest(
    'containerservice/v1api20230201/ManagedClustersAgentPool',
    'pool',
    { owner: { name: 'aks' } },
    metadata,
  );
const cluster = managedCluster('v1api20231001', windowsProfile());

function stepsWith(child: Manifest, more: Partial<TestCluster> = {}) {
  return stepsOf(
    planOf({ release: 'v2.7.0', objects: [cluster, child, resourceGroup()], ...more }, 'v2.8.0'),
  );
}

const commandOf = (steps: Step[], wanted: string) =>
  steps.find(({ action }) => action === wanted)?.commands.join('\n') ?? '';
const targetsOf = (command: string) => [...command.matchAll(/ patch (\S+)/g)].map(([, target]) => target);

describe('a delete-and-recreate remedy', () => {
  it('suspends, saves, annotates, deletes, upgrades, re-applies, restores and resumes, in that order', () => {
    const steps = stepsWith(pool(byFlux('apps')), {
      inventory: { managingObjects: [found(byFlux('apps'), 'kustomizations')] },
    });
    expect(steps.map(({ action }) => action)).toEqual([
      'suspend',
      'save',
      'create-secret',
      'annotate',
      'delete',
      'snapshot',
      'upgrade',
      'wait',
      'reapply',
      'restore',
      'fix',
      'resume',
      'verify',
    ]);
    expect(JSON.stringify(steps)).not.toContain(PASSWORD);
  });

  it('pins each object to its own written version, in its namespace and context', () => {
    const commands = stepsWith(pool())
      .filter(({ action }) => action !== 'verify')
      .flatMap((step) => step.commands)
      .join('\n');
    expect([...new Set(commands.match(/managedclusters\w*\.[\w.]+\/\w+/g))]).toEqual([
      'managedclusters.v1api20231001.containerservice.azure.com/aks',
      'managedclustersagentpools.v1api20230201.containerservice.azure.com/pool',
    ]);
    expect(commands.match(/kubectl (?!--context prod -n default )/g)).toBeNull();
  });

  it('suspends first what would undo a suspension, and resumes only what was running', () => {
    const managingObjects = [
      found(byFlux('apps'), 'kustomizations', byFlux('paused'), 'running'),
      found(byFlux('paused'), 'kustomizations', byFlux('root'), 'suspended'),
      found(byFlux('root'), 'kustomizations', byFlux('root')),
    ];
    const steps = stepsWith(pool(byFlux('apps')), { inventory: { managingObjects } });
    const names = (action: string) =>
      targetsOf(commandOf(steps, action)).map((target) => target.split('/')[1]);
    expect([names('suspend'), names('resume')]).toEqual([['paused', 'apps'], ['apps']]);
    expect(steps[1].details.join()).toContain('leaves them so: Flux Kustomization flux-system/paused.');
  });

  const byCapz = controlledBy('infrastructure.cluster.x-k8s.io/v1alpha1', 'AzureASOManagedMachinePool');
  const inCluster = { namespace: 'default', labels: { 'cluster.x-k8s.io/cluster-name': 'workload' } };

  it.each([
    [
      'Argo CD',
      byArgo,
      [found(byArgo, 'applications')],
      /-n argocd patch applications.argoproj.io\/shop .*skip-reconcile":"true"/,
    ],
    [
      'CAPZ',
      byCapz,
      [found(byCapz, 'pools', inCluster), found(inCluster, 'clusters')],
      /^[^\n]* patch clusters.cluster.x-k8s.io\/workload .*"paused":true[^\n]*$/,
    ],
    ['Helm, which needs none', { labels: { 'helm.sh/chart': 'pools-1.0' } }, [], /^$/],
  ])('has the switch of %s', (_, metadata, managingObjects, expected) => {
    const steps = stepsWith(pool(metadata), { inventory: { managingObjects } });
    expect([commandOf(steps, 'suspend'), commandOf(steps, 'delete') !== '']).toEqual([
      expect.stringMatching(expected),
      true,
    ]);
  });

  it.each<[string, Manifest, Partial<TestCluster>, RegExp]>([
    [
      'a kind below it was not read',
      pool(),
      {
        inventory: {
          unread: [{ group: 'authorization.azure.com', kind: 'RoleAssignment', namespace: null }],
        },
      },
      /RoleAssignment.* could not be listed/,
    ],
    ['the CRDs were not read', pool(), { installation: { crds: null } }, /CRDs could not be read/],
    ['the installed release is not known', pool(), { installation: { versionEvidence: [] } }, /--from/],
    [
      'a producer is in another cluster',
      pool(byArgo),
      {},
      /Argo CD Application shop .*not found in this cluster/,
    ],
    [
      'an ApplicationSet would undo the suspension',
      pool(byArgo),
      {
        inventory: {
          managingObjects: [
            found(byArgo, 'applications', controlledBy('argoproj.io/v1alpha1', 'ApplicationSet')),
          ],
        },
      },
      /ApplicationSet .*cannot be suspended/,
    ],
    [
      'its producer also deploys the operator',
      pool(byFlux('infra')),
      {
        deployments: [
          operatorDeployment('aso', 'aso:v2.7.0', byFlux('aso').labels, { args: ['--crd-pattern='] }),
        ],
        inventory: {
          managingObjects: [
            found(byFlux('infra'), 'kustomizations'),
            found(byFlux('aso'), 'kustomizations', byFlux('infra')),
          ],
        },
      },
      /infra also deploys the operator/,
    ],
    [
      'a CAPZ object names no Cluster',
      pool(byCapz),
      { inventory: { managingObjects: [found(byCapz, 'pools')] } },
      /names no Cluster/,
    ],
    [
      'kro writes a descendant',
      pool({ labels: { 'kro.run/instance-name': 'app' } }),
      {},
      /kro instance app .*cannot be suspended/,
    ],
    [
      'Template Operator writes one',
      pool({ labels: { 'templates.v2.stakater.com/instance-name': 'app' } }),
      {},
      /TemplateInstance app .*cannot be suspended/,
    ],
    [
      'a descendant is on its way out',
      pool({ deletionTimestamp: '2026-01-01T00:00:00Z' }),
      {},
      /being deleted already/,
    ],
    [
      'a descendant cannot be pinned',
      { ...pool(), apiVersion: 'containerservice.azure.com/v1api20990101' },
      {},
      /not known to be at a version/,
    ],
  ])('gives no delete command, and says why, where %s', (_, child, more, why) => {
    const steps = stepsWith(child, more);
    expect(steps.map(({ action }) => action).join(' ')).toMatch(/^hold (backup )?snapshot upgrade verify$/);
    expect(steps[0].details.join(' ')).toMatch(why);
    expect(steps.flatMap(({ commands }) => commands).join()).not.toContain('delete');
  });

  it.each([[[]], [['--from', '2.7']]])('gives none for manifests, with %j', async (flags) => {
    const { code, stdout } = await command(
      ['plan', '-', '--target', '2.8', ...flags],
      JSON.stringify([cluster, pool()]),
    );
    expect([code, stdout]).toEqual([
      3,
      expect.stringContaining('no delete command, because manifests do not show'),
    ]);
    expect(stdout).not.toMatch(/kubectl|planted/);
  });

  it('deletes nothing in a hop that another resource holds up', () => {
    const byKro = managedCluster('v1api20231001', windowsProfile(), 'other', {
      labels: { 'kro.run/instance-name': 'app' },
    });
    expect(stepsWith(byKro).map(({ action }) => action)).toEqual([
      'hold',
      'hold',
      'snapshot',
      'upgrade',
      'verify',
    ]);
  });

  it('says what else ASO stops managing when a dropped kind is detached', () => {
    const owner = { group: 'dbformariadb.azure.com', kind: 'Server', name: 'db' };
    const objects = [inGroup('dbformariadb/v1api20180601/Server', 'db'), roleAssignment('readers', owner)];
    const steps = stepsOf(planOf({ release: 'v2.21.0', objects }, 'v2.22.0'));
    expect(steps.flatMap(({ details }) => details).join()).toContain(
      'though their kinds stay: RoleAssignment default/readers.',
    );
  });

  it('leaves to the user what no command can convert', () => {
    const extensions = [{ name: 'script', protectedSettings: { token: PASSWORD } }];
    const objects = [
      inGroup('compute/v1api20220301/VirtualMachineScaleSet', 'vms', {
        virtualMachineProfile: { extensionProfile: { extensions } },
      }),
    ];
    const steps = stepsOf(planOf({ release: 'v2.5.0', objects }, 'v2.6.0'));
    expect(steps.find(({ action }) => action === 'create-secret')).toMatchObject({
      details: [expect.stringMatching(/^Create the Secret vms-protectedsettings-/)],
      commands: [],
    });
    expect(commandOf(steps, 'reapply')).toContain(
      '"path":"/spec/virtualMachineProfile/extensionProfile/extensions/0/protectedSettings","value":{"name":"vms-',
    );
  });
});
