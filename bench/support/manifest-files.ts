import { dump } from 'js-yaml';
import { inGroup, resourceGroup, storageAccount, type Manifest } from '../../test/support/fixtures';
import { buildObjects, OLD_RELEASE } from './objects';
import { several, TEAM_SIZE } from './team';

const SHORT_LINES = 18;

export const yamlOf = (manifests: object[]) => manifests.map((manifest) => dump(manifest)).join('---\n');

export const manifestsOf = (size: number) => buildObjects(size, OLD_RELEASE).map(({ manifest }) => manifest);

/** With tags of its own, up to the length. */
function padded(manifest: Manifest): Manifest {
  const lacking = SHORT_LINES - dump(manifest).split('\n').length;
  const tags = several(lacking, (index) => [`tag-${index}`, `${manifest.metadata.name}-${index}`]);
  return { ...manifest, spec: { ...manifest.spec, tags: Object.fromEntries(tags) } };
}

/** Each has 18 lines, and shares no name or tag with another. */
export function shortManifestsOf(size: number) {
  return several(size, (index) => {
    const team = Math.floor(index / TEAM_SIZE);
    const [metadata, owner] = [{ namespace: `team${team}` }, { name: `rg-${team}` }];
    if (index % TEAM_SIZE === 0) return resourceGroup(owner.name, metadata);
    if (index % 2 === 0) return storageAccount(`files${index}`, { owner }, metadata);
    const addressSpace = { addressPrefixes: [`10.${team % 256}.${index % TEAM_SIZE}.0/24`] };
    return inGroup(
      'network/v1api20201101/VirtualNetwork',
      `vnet-${index}`,
      { owner, addressSpace },
      metadata,
    );
  }).map(padded);
}
