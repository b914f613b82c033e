import type { Catalogue } from '../../catalogue/catalogue';
import { valueAtRelease } from '../../catalogue/kind';
import { readLiveResource } from '../../engine/read/read-resource';
import { createInventory } from '../../model/create-inventory';
import type { Inventory } from '../../model/inventory';
import { forbiddenKindGap } from '../../model/unread';
import { DEMO_RELEASE } from './blueprint';
import { demoInstallation } from './installation';
import { demoObjects } from './objects';
import { SUSPENDED } from './platform';
import { demoTemplates } from './templates';

export const DEMO_SOURCE = 'demo';

/** An invented cluster, whose objects are read, validated and masked by the same code as a real one's. */
export function readDemo(catalogue: Catalogue): Inventory {
  const resources = demoObjects(catalogue).map(({ kind: { group, kind, storage, versions }, object }) => {
    const listing = { version: valueAtRelease(storage, DEMO_RELEASE) ?? '', served: [...versions.keys()] };
    return readLiveResource(object, { source: DEMO_SOURCE, group, kind, listing }, catalogue);
  });
  const templates = demoTemplates(DEMO_SOURCE, catalogue);
  return createInventory({
    name: DEMO_SOURCE,
    type: 'demo',
    // No real context, so that a pasted command cannot reach a real cluster.
    access: { kubeconfig: null, context: 'aso-ready-demo' },
    reader: {
      server: 'https://demo.invalid',
      user: 'aso-ready-demo',
      subject: 'system:serviceaccount:demo:aso-ready',
    },
    ...templates,
    installations: { [catalogue.name]: demoInstallation(resources, catalogue), ...templates.installations },
    resources: [...resources, ...templates.resources],
    managingObjects: [SUSPENDED],
    unread: [{ group: 'keyvault.azure.com', kind: 'Vault', namespace: null }],
    gaps: [forbiddenKindGap('vaults.keyvault.azure.com', null)],
  });
}
