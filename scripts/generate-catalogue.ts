import { program } from 'commander';
import { buildCatalogue } from '../lib/catalogue/builder/build';
import { readBundles } from '../lib/catalogue/builder/read-bundles';
import { CATALOGUE_FOLDER } from '../lib/operators/aso/catalogue';
import { writeCatalogue } from './write-catalogue';

function generate(assets: string, { out }: { out: string }): void {
  const count = writeCatalogue(buildCatalogue(readBundles(assets)), out);
  console.error(`Wrote ${count} files to ${out}`);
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
