import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { program } from 'commander';
import { load } from 'js-yaml';
import { imageBillOfMaterials, saveImage } from './image';

const CHART = 'deploy/chart';

const read = (file: string): string => readFileSync(file, 'utf8');

function versionOf(tag: string): string {
  const { version } = JSON.parse(read('package.json')) as { version: string };
  const chart = load(read(`${CHART}/Chart.yaml`)) as Record<string, string>;
  const stated = {
    'package.json': version,
    "The chart's version": chart.version,
    "The chart's appVersion": chart.appVersion,
  };
  for (const [place, own] of Object.entries(stated))
    if (`v${own}` !== tag) throw new Error(`${place} says ${own}, so the tag must be v${own}, not ${tag}`);
  return version;
}

function notesOf(version: string): string {
  const section = read('CHANGELOG.md')
    .split(/^## /m)
    .find((text) => text.split(/\s/, 1)[0] === version);
  if (!section) throw new Error(`CHANGELOG.md has no heading "## ${version}"`);
  return section.replace(/.*/, '').trim();
}

/** A released chart needs no `image.repository`. */
function packChart(file: string, repository?: string): void {
  const copy = `${file}.source`;
  cpSync(CHART, copy, { recursive: true });
  if (repository) {
    const values = read(`${CHART}/values.yaml`);
    const unset = /^(image:\n)(?: +#.*\n)*( +repository:) ''$/m;
    if (!unset.test(values)) throw new Error('values.yaml has no empty image.repository to fill in');
    writeFileSync(`${copy}/values.yaml`, values.replace(unset, `$1$2 ${JSON.stringify(repository)}`));
  }
  execFileSync('helm', ['package', copy, '--destination', copy]);
  cpSync(path.join(copy, path.basename(file).replace('-chart', '')), file);
  rmSync(copy, { recursive: true });
}

interface Options {
  repository?: string;
  withImage?: boolean;
}

function assemble(tag: string, folder: string, options: Options): void {
  const version = versionOf(tag);
  const notes = notesOf(version);
  // An owner on GitHub may have capitals, which no image's name may.
  const repository = options.repository?.toLowerCase();
  if (options.withImage && !repository) throw new Error('--with-image needs --repository');
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length > 0) throw new Error(`${folder} is not empty`);
  const asset = (part: string, extension: string): string =>
    path.resolve(folder, `aso-ready-${part}${version}.${extension}`);

  cpSync('dist/sbom.cdx.json', asset('', 'cdx.json'));
  execFileSync('npm', ['pack', '--ignore-scripts', '--loglevel', 'error', '--pack-destination', folder]);
  packChart(asset('chart-', 'tgz'), repository);
  const archive = asset('image-', 'oci.tar');
  if (options.withImage && repository) {
    const bill = imageBillOfMaterials(repository, version);
    writeFileSync(asset('image-', 'cdx.json'), `${JSON.stringify(bill, null, 2)}\n`);
    saveImage(archive);
  }

  const sumOf = (name: string): string =>
    createHash('sha256')
      .update(readFileSync(path.join(folder, name)))
      .digest('hex');
  const sums = readdirSync(folder).map((name) => `${sumOf(name)}  ${name}\n`);
  writeFileSync(path.join(folder, 'SHA256SUMS'), sums.join(''));
  const image = options.withImage && { name: `${repository}:${version}`, archive: path.basename(archive) };
  writeFileSync(path.join(folder, 'release.json'), JSON.stringify({ tag, notes, image }));
  console.log(sums.join(''));
}

program
  .name('npm run release --')
  .description('pack the present build and the chart, with their checksums and SBOM')
  .argument('<tag>', 'such as v1.2.3')
  .argument('<folder>', 'a new folder for the files')
  .option('--repository <name>', "where the image will be, as the chart's default")
  .option('--with-image', 'add the image that `npm run test:image` has built')
  .action(assemble);

try {
  program.parse();
} catch (error) {
  program.error(error instanceof Error ? error.message : String(error));
}
