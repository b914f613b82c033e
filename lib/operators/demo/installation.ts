import type { Catalogue } from '../../catalogue/catalogue';
import { valueAtRelease } from '../../catalogue/kind';
import { kindKey } from '../../model/group-kind';
import type { InstalledCrd } from '../../model/installation';
import { covers } from '../../model/release';
import type { Resource } from '../../model/resource';
import { readDeployment } from '../aso/cluster/deployment';
import { describeInstallation, type AsoInstallation } from '../aso/installation';
import { CONTAINER_NAME, DEPLOYMENT_NAME } from '../aso/keys';
import { DEMO_RELEASE } from './blueprint';

const NAMESPACE = 'azureserviceoperator-system';

function deploymentFor(crds: InstalledCrd[]): Record<string, unknown> {
  const container = {
    name: CONTAINER_NAME,
    image: `azureserviceoperator:${DEMO_RELEASE}`,
    args: [`--crd-pattern=${crds.map(({ group, kind }) => `${group}/${kind}`).join(';')}`],
    envFrom: [{ secretRef: { name: 'aso-controller-settings' } }],
  };
  const annotations = { 'meta.helm.sh/release-name': 'aso2', 'meta.helm.sh/release-namespace': NAMESPACE };
  return {
    metadata: { name: DEPLOYMENT_NAME, namespace: NAMESPACE, annotations },
    spec: { template: { spec: { containers: [container] } } },
  };
}

/** Installed by Helm, with a CRD for each kind in use. */
export function demoInstallation(resources: Resource[], catalogue: Catalogue): AsoInstallation {
  const inUse = new Set(resources.map(kindKey));
  const crds = catalogue.kinds
    .filter((kind) => inUse.has(kindKey(kind)))
    .map(({ group, kind, plural, versions, storage }) => ({
      group,
      kind,
      plural,
      served: [...versions.values()]
        .filter(({ served }) => covers(served, DEMO_RELEASE))
        .map(({ name }) => name),
      storedVersions: [valueAtRelease(storage, DEMO_RELEASE) ?? ''],
    }));
  return describeInstallation({
    deployments: [readDeployment(deploymentFor(crds))],
    identities: [],
    resources,
    crds,
  });
}
