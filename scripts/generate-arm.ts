import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { program } from 'commander';
import { serializeFile } from '../lib/catalogue/builder/serialize';
import { buildArmFacts } from '../lib/catalogue/changelog/arm/build';
import { providerFileName } from '../lib/catalogue/changelog/arm/format';
import { armTypesOf } from '../lib/catalogue/changelog/arm/log';
import { ARM_FOLDER } from '../lib/catalogue/load-arm';
import { loadCatalogue } from '../lib/operators/aso/catalogue';

/** One at a time, since together they are hundreds of megabytes, and in the same order on every system. */
function* readTypeFiles(folder: string): Generator<unknown> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => path.basename(name) === 'types.json')
    .map((name) => name.replaceAll(path.sep, '/'));
  for (const name of names.sort()) yield JSON.parse(readFileSync(path.join(folder, name), 'utf8'));
}

function generate(folder: string, { out }: { out: string }): void {
  const armTypes = armTypesOf(loadCatalogue());
  const files = buildArmFacts(readTypeFiles(folder), armTypes);
  if (files.size === 0) throw new Error(`${folder} holds no types.json with one of ASO's ARM types`);

  mkdirSync(out, { recursive: true });
  for (const name of readdirSync(out).filter((file) => /^microsoft\.\w+\.json$/.test(file)))
    rmSync(path.join(out, name));
  for (const [name, facts] of files) writeFileSync(path.join(out, name), serializeFile(facts));
  const missing = armTypes.filter((type) => !files.get(providerFileName(type))?.types[type.toLowerCase()]);
  console.error(`Wrote ${files.size} files to ${out}, for ${armTypes.length - missing.length} ARM types`);
  if (missing.length > 0) console.error(`No data on ${missing.join(', ')}`);
}

program
  .name('npm run catalogue:arm --')
  .argument('<folder>', 'the generated/ folder of Azure/bicep-types-az')
  .option('--out <folder>', 'where to write', ARM_FOLDER)
  .action(generate);

try {
  program.parse();
} catch (error) {
  program.error(error instanceof Error ? error.message : String(error));
}
