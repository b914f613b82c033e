import { describe, expect, it } from 'vitest';
import {
  claimed,
  inventoryOf,
  OPERATOR_NAMESPACE,
  withMetadata,
  type TestCluster,
} from '../../../../test/support/clusters';
import { command } from '../../../../test/support/command';
import { asoLabels } from '../../../../test/support/crds';
import {
  managedCluster,
  operatorDeployment,
  operators,
  POLICY,
  resourceGroup,
  type Manifest,
} from '../../../../test/support/fixtures';
import { scratchFile } from '../../../../test/support/scratch';
import { unreachableInventory } from '../../../model/create-inventory';
import type { Inventory } from '../../../model/inventory';
import { mayMend } from '../../../model/verification';
import { formatVerificationMarkdown, formatVerificationTable } from '../../../output/verification';
import { ApiError } from '../../../sources/cluster/api-error';
import { installationOf } from '../installation';
import { ANNOTATIONS, LABELS } from '../keys';
import { verifier } from '.';
import type { Observed, Rollout } from './observe';

interface Look extends Partial<TestCluster> {
  spec?: Partial<Rollout['spec']>;
  status?: Partial<Rollout['status']>;
  crdRelease?: string;
  observed?: Partial<Observed>;
}

const TARGET = 'v2.19.0';
const progressing = (reason: string, lastUpdateTime?: string) => ({
  conditions: [{ type: 'Progressing', reason, lastUpdateTime }],
});

function look({
  release = TARGET,
  spec,
  status,
  crdRelease = release,
  observed,
  ...cluster
}: Look): Inventory {
  const inventory = inventoryOf({ release, crds: { 'resources/ResourceGroup': null }, ...cluster });
  const installation = installationOf(inventory)!;
  const rollout = {
    metadata: { generation: 2 },
    spec: { replicas: 2, paused: false, ...spec },
    status: {
      observedGeneration: 2,
      replicas: 2,
      updatedReplicas: 2,
      availableReplicas: 2,
      conditions: [],
      ...status,
    },
  };
  const labelledCrds = installation.crds!.map((crd) => ({
    ...crd,
    labels: asoLabels(crdRelease),
    listAt: [],
    revision: '',
    webhookService: null,
    caBundleLength: 0,
  }));
  const aso: Observed = {
    ...installation,
    rollouts: installation.operators.map(() => rollout),
    labelledCrds,
    conversion: { crd: 'crd', error: null },
    ...observed,
  };
  return { ...inventory, installations: { aso } };
}

function start({
  before,
  target = TARGET,
  from,
}: { before?: TestCluster; target?: string; from?: string } = {}) {
  return verifier.start(
    { options: { target, from }, before: before ? [inventoryOf(before)] : null, isRolloutOnly: false },
    operators,
  );
}

/** The verdict, whether it waits, and the checks with a problem. */
function brief(verification: ReturnType<ReturnType<typeof start>>) {
  const [source] = verification.sources;
  const ids = source.checks.filter(({ problems }) => problems.length > 0).map(({ id }) => id);
  return [source.verdict, ...(mayMend(source) ? ['waits'] : []), ...ids].join(' ');
}

function group(
  release: string | null,
  severity?: string,
  metadata = {},
  base: Manifest = resourceGroup(),
): Manifest {
  const condition = {
    type: 'Ready',
    status: severity ? 'False' : 'True',
    severity,
    reason: 'AuthorizationFailed',
  };
  const labels = release ? { [LABELS.lastReconciled]: release } : {};
  return { ...withMetadata(claimed(base), { labels, ...metadata }), status: { conditions: [condition] } };
}

const on = (release: string, ...objects: Manifest[]) => ({ release, objects });
const image = (name: string, namespace = OPERATOR_NAMESPACE) => operatorDeployment(namespace, name);
const failing = (status: number, isWebhook = false) => ({
  conversion: { crd: 'crd', error: new ApiError('no', status, isWebhook) },
});

describe('verify, on the operator', () => {
  it.each<[string, Look, string]>([
    ['the target', {}, 'passed'],
    ['a later patch', { deployments: [image('aso:v2.19.1')] }, 'passed'],
    ['the release before', { release: 'v2.18.0' }, 'failed waits operator crds'],
    ['a later release', { release: 'v2.20.0' }, 'failed operator crds'],
    [
      'a tenant that lags',
      { deployments: [image('aso:v2.19.0'), image('aso:v2.18.0', 'tenant')] },
      'failed waits operator',
    ],
    [
      'a status of the generation before',
      { status: { observedGeneration: 1, ...progressing('ProgressDeadlineExceeded') } },
      'failed waits operator',
    ],
    ['an old pod', { status: { replicas: 3 } }, 'failed waits operator'],
    ['one pod of two', { status: { availableReplicas: 1 } }, 'failed waits operator'],
    ['a stuck rollout', { status: progressing('ProgressDeadlineExceeded') }, 'failed operator'],
    ['a paused one', { spec: { paused: true }, status: { updatedReplicas: 0 } }, 'failed operator'],
    ['no replica', { spec: { replicas: 0 } }, 'failed operator'],
    ['an image without a release', { deployments: [image('aso@sha256:0123')] }, 'incomplete operator'],
    ['no Deployment', { deployments: [] }, 'incomplete waits operator'],
    ['old CRDs', { crdRelease: 'v2.18.0' }, 'failed waits crds'],
    ['a dead webhook', { observed: failing(500, true) }, 'failed waits webhook'],
    ['a webhook that may not be asked', { observed: failing(403) }, 'incomplete webhook'],
    [
      'a forbidden kind',
      { inventory: { gaps: [{ reason: 'forbidden', subject: 'vaults', message: '' }] } },
      'incomplete read',
    ],
  ])('with %s', (_, state, expected) => {
    expect(brief(start()([look(state)]))).toBe(expected);
  });

  it('takes --from only where no Deployment names a release', () => {
    const judge = start({ from: TARGET });
    const states = [[], [image('aso@sha256:0123')], [image('aso:v2.18.0')]];
    expect(states.map((deployments) => judge([look({ deployments })]).verdict)).toEqual([
      'passed',
      'passed',
      'failed',
    ]);
  });

  it('is not deceived by a label on a CRD without the versions', () => {
    const old = look({
      release: 'v2.15.0',
      crds: { 'storage/StorageAccount': null },
      crdRelease: TARGET,
      deployments: [image('aso:v2.19.0')],
    });
    expect(brief(start()([old]))).toBe('failed waits crds');
  });

  it('misses a tenant that the snapshot has', () => {
    const before = {
      release: 'v2.18.0',
      deployments: [image('aso:v2.18.0'), image('aso:v2.18.0', 'tenant')],
    };
    expect(brief(start({ before })([look({})]))).toBe('failed waits operator');
  });

  it('passes no check of the resources while a kind is unread', () => {
    const inventory = { unread: [{ group: 'keyvault.azure.com', kind: 'Vault', namespace: null }] };
    const judge = start({ before: { release: 'v2.18.0' } });
    expect(brief(judge([look({ inventory, observed: { conversion: null } })]))).toBe(
      'incomplete webhook reconciled health changes blockers',
    );
  });

  it('never passes a cluster that could not be read', () => {
    expect(brief(start()([unreachableInventory({ name: 'prod', type: 'cluster' }, 'No answer.')]))).toBe(
      'incomplete waits read',
    );
  });
});

describe('verify, on the resources', () => {
  const [old, skip] = ['v2.18.0', { annotations: { [POLICY]: 'skip' } }];
  const elsewhere = { annotations: { [ANNOTATIONS.operatorNamespace]: 'gone' } };
  const blocked = (release: string): Manifest => ({
    ...group(release),
    status: {
      conditions: [{ type: 'Ready', status: 'False', severity: 'Warning', reason: 'ReconciliationBlocked' }],
    },
  });
  const deleting = { deletionTimestamp: '2026-01-01T00:00:00Z' };

  it.each<[string, Manifest | null, Manifest, string]>([
    ['reconciled', group(old), group(TARGET), 'passed'],
    ['not reconciled yet', group(old), group(old), 'failed waits reconciled'],
    [
      'skip, which ASO labels too',
      group(old, undefined, skip),
      group(old, undefined, skip),
      'failed waits reconciled',
    ],
    ['never claimed', null, resourceGroup(), 'passed'],
    ['not reconciled before either', group('v2.16.0'), group('v2.16.0'), 'passed'],
    ['being deleted, as before', group(old, undefined, deleting), group(old, undefined, deleting), 'passed'],
    ['of an operator that is not there', null, group(old, undefined, elsewhere), 'failed reconciled'],
    [
      'of one that was not there before',
      group(old, undefined, elsewhere),
      group(old, undefined, elsewhere),
      'passed',
    ],
    ['newly in error', group(old), group(TARGET, 'Error'), 'failed health'],
    ['newly retrying', group(old), group(TARGET, 'Warning'), 'failed waits health'],
    ['in error, and busy before', group(old, 'Info'), group(TARGET, 'Error'), 'failed health'],
    ['in error, and waiting for Azure before', blocked(old), group(TARGET, 'Error'), 'failed health'],
    ['waiting for Azure, as before', blocked(old), blocked(TARGET), 'passed'],
    ['in error before too', group(old, 'Error'), group(TARGET, 'Error'), 'passed'],
    ['in error, without a snapshot', null, group(TARGET, 'Error'), 'incomplete health'],
    ['busy', group(old), group(TARGET, 'Info'), 'incomplete waits health'],
    ['no longer protected', group(old, undefined, skip), group(TARGET), 'failed changes'],
    [
      'at a version that is gone',
      null,
      group(TARGET, undefined, {}, managedCluster('v1api20231001')),
      'failed blockers',
    ],
  ])('with one that is %s', (_, before, now, expected) => {
    expect(brief(start({ before: before ? on(old, before) : undefined })([look({ objects: [now] })]))).toBe(
      expected,
    );
  });

  it('says how to go on from a snapshot that lacks something', () => {
    const gaps: Inventory['gaps'] = [{ reason: 'forbidden', subject: 'vaults', message: 'Grant list.' }];
    const verification = start({ before: { release: old, inventory: { gaps } } })([look({})]);
    expect(brief(verification)).toBe('incomplete changes');
    expect(formatVerificationTable(verification)).toMatch(/against\s+a\s+new\s+snapshot/);
  });

  it('does not wait for a periodic sync of what it has seen Ready', () => {
    const judge = start();
    const pair = (first?: string, second?: string) =>
      look({ objects: [group(TARGET, first), group(TARGET, second, {}, resourceGroup('other'))] });
    expect(
      [pair(undefined, 'Info'), pair('Info'), pair('Error')].map((each) => judge([each]).verdict),
    ).toEqual(['incomplete', 'passed', 'incomplete']);
  });

  it('gives a release that leaves no trace a minute, and says that it cannot tell', () => {
    const after = (seconds: number) =>
      start({ target: 'v2.11.0' })([
        look({
          ...on('v2.11.0', group(null)),
          status: progressing('NewReplicaSetAvailable', new Date(Date.now() - seconds * 1000).toISOString()),
        }),
      ]);
    expect(brief(after(5))).toBe('incomplete waits reconciled');
    expect(formatVerificationTable(after(90))).toMatch(
      /^prod, ASO v2.11.0: PASSED. Not checked: Reconciled, Changes.\n/,
    );
  });

  it.each([
    ['containerservice/ManagedCluster', 'v1api20231001storage', 'v2.16.0', 'passed'],
    ['containerservice/ManagedCluster', 'v1api20231001storage', 'v2.17.0', 'failed waits stored-versions'],
    ['containerservice/Fleet', 'v1api20230315previewstorage', 'v2.16.0', 'failed stored-versions'],
  ])('with %s stored under %s on %s', (type, stored, release, expected) => {
    expect(brief(start({ target: release })([look({ release, crds: { [type]: [stored] } })]))).toBe(expected);
  });

  it('keeps a name as text', () => {
    const verification = start()([
      look({ objects: [group(old, undefined, {}, resourceGroup('a\nPASSED<b>'))] }),
    ]);
    expect(formatVerificationTable(verification)).toContain('a\\u000aPASSED');
    expect(formatVerificationMarkdown(verification)).toContain('PASSED\\<b\\>');
  });
});

describe('the verify command', () => {
  it.each([
    [[], /required option '--target/],
    [['--target', 'template-operator@0.0.8'], /must name a release of/],
    [['--target', '2.20', '--wait', '15'], /like 90s, 15m/],
    [['--target', '2.20', '--wait', '25h'], /up to 24h/],
    [['--target', '2.20', '--before', ''], /is empty/],
    [['--target', '2.20', '--before', 'none.json'], /no such file/],
    [['--target', '2.20', '--before', 'a', '--rollout-only'], /cannot be used with/],
  ])('exits 1 on %j', async (args, cause) => {
    expect(await command(['verify', ...args])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  it('refuses a snapshot that is not of a cluster', async () => {
    const file = scratchFile((await command(['snapshot', '--demo'])).stdout);
    expect((await command(['verify', '--target', '2.20', '--before', file])).stderr).toContain(
      'not a snapshot of a cluster',
    );
  });
});
