import type { Readable } from 'node:stream';
import type { Catalogue } from '../../catalogue/catalogue';
import { catalogueFor } from '../../catalogue/for-inventory';
import type { Inventory } from '../../model/inventory';
import { causeOf, decodeText, readBytes } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { MAX_SNAPSHOT_MEGABYTES, type Snapshot } from './format';
import { parseSnapshot } from './parse';
import { inventoriesOf } from '../../engine/recheck';

async function readFile(file: string, standardInput: Readable): Promise<Snapshot> {
  try {
    const source = file === '-' ? standardInput : file;
    return parseSnapshot(decodeText(await readBytes(source, MAX_SNAPSHOT_MEGABYTES)));
  } catch (error) {
    throw new UserError(
      `Cannot read the snapshot ${file === '-' ? 'on standard input' : file}: ${causeOf(error)}`,
    );
  }
}

/** The sources of a snapshot, as this catalogue judges them. `-` is standard input. */
export async function readSnapshot(
  file: string,
  standardInput: Readable,
  catalogue: Catalogue,
): Promise<Inventory[]> {
  const snapshot = await readFile(file, standardInput);
  return snapshot.sources.flatMap((source) =>
    inventoriesOf({ ...snapshot, sources: [source] }, catalogueFor(source, catalogue)),
  );
}
