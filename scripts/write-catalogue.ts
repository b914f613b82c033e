import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { GeneratedCatalogue } from '../lib/catalogue/builder/build';
import { serializeCatalogue } from '../lib/catalogue/builder/serialize';

/** Replaces the generated files in the folder, and returns how many there are. */
export function writeCatalogue(catalogue: GeneratedCatalogue, folder: string): number {
  const files = serializeCatalogue(catalogue);
  rmSync(path.join(folder, 'groups'), { recursive: true, force: true });
  mkdirSync(path.join(folder, 'groups'), { recursive: true });
  for (const [name, text] of files) writeFileSync(path.join(folder, name), text);
  return files.size;
}
