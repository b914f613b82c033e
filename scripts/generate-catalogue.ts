import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { program } from 'commander';
import { buildCatalogue } from '../lib/catalogue/builder/build';
import { readBundles } from '../lib/catalogue/builder/read-bundles';
import { serializeCatalogue } from '../lib/catalogue/builder/serialize';
import { CATALOGUE_FOLDER } from '../lib/operators/aso/catalogue';

function generate(assets: string, { out }: { out: string }): void {
  const files = serializeCatalogue(buildCatalogue(readBundles(assets)));
  rmSync(path.join(out, 'groups'), { recursive: true, force: true });
  mkdirSync(path.join(out, 'groups'), { recursive: true });
  for (const [name, text] of files) writeFileSync(path.join(out, name), text);
  console.error(`Wrote ${files.size} files to ${out}`);
}

program
  .name('npm run catalogue --')
  .argument('<folder>', "upstream's CRD assets, one per release, gzipped or not")
  .option('--out <folder>', 'where to write', CATALOGUE_FOLDER)
  .action(generate);

try {
  program.parse();
} catch (error) {
  program.error(error instanceof Error ? error.message : String(error));
}
