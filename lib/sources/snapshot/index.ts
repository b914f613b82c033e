import type { Readable } from 'node:stream';
import { driftOf } from '../../catalogue/drift';
import { catalogueFor } from '../../catalogue/for-inventory';
import { compact } from '../../model/compact';
import type { Inventory } from '../../model/inventory';
import { operatorOf } from '../../model/operators';
import { causeOf, decodeText, readBytes } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import type { Readers } from '../operator';
import { MAX_SNAPSHOT_MEGABYTES, type Snapshot } from './format';
import { maskInventory, maskResource } from './mask-inventory';
import { parseSnapshot } from './parse';

/** The sources of a snapshot, as today's catalogue checks them and today's readers would mask them. */
export function inventoriesOf(snapshot: Snapshot, operators: Readers): Inventory[] {
  const [main] = operators;
  return snapshot.sources.map(({ installation, otherInstallations, ...source }) => {
    const installations = { ...(installation && { [main.name]: installation }), ...otherInstallations };
    const stored = { ...source, installations };
    const catalogue = catalogueFor(stored, main.catalogue);
    const drift = driftOf(snapshot.catalogue.releases, snapshot.tool.version, catalogue);
    const inventory = drift ? main.recheck(stored, drift, catalogue) : stored;
    // An earlier release masked less, and what it kept has now been checked.
    const resources = inventory.resources.map((resource) => {
      const { maskDocument, catalogue: own } = operatorOf(resource, operators);
      return compact(maskResource(resource, maskDocument(resource, catalogueFor(stored, own))));
    });
    return maskInventory({ ...inventory, resources });
  });
}

/** `-` is standard input. */
export async function readSnapshot(
  file: string,
  standardInput: Readable,
  operators: Readers,
): Promise<Inventory[]> {
  const [source, name] = file === '-' ? [standardInput, 'on standard input'] : [file, file];
  try {
    const text = decodeText(await readBytes(source, MAX_SNAPSHOT_MEGABYTES));
    return inventoriesOf(parseSnapshot(text, operators), operators);
  } catch (error) {
    throw new UserError(`Cannot read the snapshot ${name}: ${causeOf(error)}`);
  }
}
