import manifest from '../../../package.json' with { type: 'json' };
import { knownReleases } from '../../catalogue/drift';
import type { Inventory } from '../../model/inventory';
import { UserError } from '../../model/util/user-error';
import type { Readers } from '../operator';
import {
  MAX_SNAPSHOT_MEGABYTES,
  SNAPSHOT_FORMAT,
  SNAPSHOT_FORMAT_VERSION,
  snapshotSchema,
  type Snapshot,
  type StoredSource,
} from './format';
import { maskInventory } from './mask-inventory';

/** Passing through the schema leaves out whatever it does not name, and proves that the file will open. */
export function takeSnapshot(inventories: Inventory[], operators: Readers): Snapshot {
  const [main] = operators;
  return snapshotSchema(operators).parse({
    format: SNAPSHOT_FORMAT,
    formatVersion: SNAPSHOT_FORMAT_VERSION,
    tool: { name: manifest.name, version: manifest.version },
    catalogue: { releases: knownReleases(main.catalogue) },
    sources: inventories.map(maskInventory).map(({ installations, ...source }) => {
      const { [main.name]: installation = null, ...otherInstallations } = installations;
      return { ...source, installation, otherInstallations };
    }),
  } satisfies Snapshot);
}

/** An object's opening brace and its fields, with room for one more. */
function opening(fields: object): string {
  const lines = Object.entries(fields).map(([key, value]) => `"${key}": ${JSON.stringify(value)},\n`);
  return `{\n${lines.join('')}`;
}

/** A line for each resource: a third of the size of indented JSON, and still of use to grep and Git. */
function sourceText({ resources, ...source }: StoredSource): string {
  const lines = resources.map((resource) => JSON.stringify(resource));
  return `${opening(source)}"resources": [\n${lines.join(',\n')}\n]}`;
}

export function formatSnapshot({ sources, ...head }: Snapshot): string {
  const text = `${opening(head)}"sources": [${sources.map(sourceText).join(', ')}]}\n`;
  if (Buffer.byteLength(text) <= MAX_SNAPSHOT_MEGABYTES * 2 ** 20) return text;
  throw new UserError(
    `The snapshot would be larger than the limit of ${MAX_SNAPSHOT_MEGABYTES} MB; take one for each cluster, or use -n`,
  );
}
