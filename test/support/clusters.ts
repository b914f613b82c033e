import { valueAtRelease } from '../../lib/catalogue/kind';
import { buildReport } from '../../lib/engine/report/build';
import { createInventory } from '../../lib/model/create-inventory';
import type { Inventory } from '../../lib/model/inventory';
import { readDeployment } from '../../lib/operators/aso/cluster/deployment';
import { describeInstallation, type AsoInstallation } from '../../lib/operators/aso/installation';
import { buildPlan } from '../../lib/operators/aso/plan/build';
import { asoLabels, kindOf, versionsIn } from './crds';
import { operatorDeployment, operators, type Manifest } from './fixtures';
import { liveResource } from './reports';

export const OPERATOR_NAMESPACE = 'azureserviceoperator-system';

export interface TestCluster {
  release: string;
  objects?: Manifest[];
  /** `containerservice/Fleet`, with the stored versions where they are not just the release's own. The objects' kinds are added. */
  crds?: Record<string, string[] | null>;
  /** Fields of the operator's container. */
  container?: object;
  deployments?: Manifest[];
  installation?: Partial<AsoInstallation>;
  inventory?: Partial<Inventory>;
}

function installedCrd(type: string, storedVersions: string[] | null, release: string) {
  const kind = kindOf(type);
  return {
    group: kind.group,
    kind: kind.kind,
    plural: kind.plural,
    served: versionsIn(kind, release).map(({ name }) => name),
    storedVersions: storedVersions ?? [valueAtRelease(kind.storage, release)!],
  };
}

/** A cluster as the cluster source would have read it. */
export function inventoryOf({
  release,
  objects = [],
  crds = {},
  container,
  deployments,
  installation,
  inventory,
}: TestCluster) {
  const resources = objects.map((object) => liveResource(object, release));
  const inUse = Object.fromEntries(
    resources.map(({ group, kind }) => [`${group.replace('.azure.com', '')}/${kind}`, null]),
  );
  const installed = Object.entries({ ...inUse, ...crds }).map(([type, stored]) =>
    installedCrd(type, stored, release),
  );
  const webhookService = { name: 'azureserviceoperator-webhook-service', namespace: OPERATOR_NAMESPACE };
  return createInventory({
    name: 'prod',
    type: 'cluster',
    access: { kubeconfig: null, context: 'prod' },
    resources,
    ...inventory,
    installations: {
      aso: describeInstallation({
        deployments: (
          deployments ?? [operatorDeployment(OPERATOR_NAMESPACE, `aso:${release}`, {}, container)]
        ).map(readDeployment),
        identities: installed.map(({ group }) => ({ group, labels: asoLabels(release), webhookService })),
        resources,
        crds: installed,
        namespacePolicies: { default: null },
        ...installation,
      }),
      ...inventory?.installations,
    },
  });
}

export function reportOf(cluster: TestCluster, target?: string) {
  return buildReport([inventoryOf(cluster)], { target }, operators);
}

export function findingsOf(rule: string, cluster: TestCluster, target?: string) {
  return reportOf(cluster, target).findings.filter((finding) => finding.rule === rule);
}

export function planOf(cluster: TestCluster, target?: string) {
  return buildPlan([inventoryOf(cluster)], { target }, operators).sources[0];
}

export function stepsOf({ first, hops }: ReturnType<typeof planOf>) {
  return [...first, ...hops.flatMap(({ steps }) => steps)];
}

export function fromSecret(name: string) {
  return { env: [{ name, valueFrom: { secretKeyRef: { name: 'aso-controller-settings', key: name } } }] };
}

export function withMetadata(object: Manifest, metadata: object): Manifest {
  return { ...object, metadata: { ...object.metadata, ...metadata } };
}

/** As ASO leaves an object that it has claimed. Its uid is its name. */
export function claimed(object: Manifest, ...owners: Manifest[]) {
  return withMetadata(object, {
    uid: object.metadata.name,
    finalizers: ['serviceoperator.azure.com/finalizer'],
    ownerReferences: owners.map(({ apiVersion, kind, metadata: { name } }) => ({
      apiVersion,
      kind,
      name,
      uid: name,
    })),
  });
}
