import { valueAtRelease, type Catalogue } from '../../catalogue/catalogue';
import { createInventory } from '../../inventory/create';
import type { Inventory } from '../../inventory/types';
import { releaseSigns } from '../../operators/aso/detection';
import { forbiddenKindGap } from '../../operators/aso/gaps';
import { readLiveResource } from '../../operators/aso/read-resource';
import { demoObjects } from './objects';

export const DEMO_SOURCE = 'demo';
export const DEMO_RELEASE = 'v2.7.0';

const OPERATOR = {
  namespace: 'azureserviceoperator-system',
  image: `azureserviceoperator:${DEMO_RELEASE}`,
  labels: {},
};

/** An invented cluster, whose objects are read, judged and masked by the same code as a real one's. */
export function readDemo(catalogue: Catalogue): Inventory {
  const resources = demoObjects(catalogue).map(({ kind: { group, kind, storage, versions }, object }) => {
    const listing = { version: valueAtRelease(storage, DEMO_RELEASE) ?? '', served: [...versions.keys()] };
    return readLiveResource(object, { source: DEMO_SOURCE, group, kind, listing }, catalogue);
  });
  return createInventory({
    name: DEMO_SOURCE,
    type: 'demo',
    installation: { signs: releaseSigns([OPERATOR], [], resources) },
    resources,
    unread: [{ group: 'keyvault.azure.com', kind: 'Vault', namespace: null }],
    gaps: [forbiddenKindGap('vaults.keyvault.azure.com', null)],
  });
}
