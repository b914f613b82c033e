import { Command } from 'commander';
import { readAsset } from '../catalogue/store/asset';
import { saveAddedRelease } from '../catalogue/store/data-folder';
import { readRelease } from '../engine/upgrade';
import { maskText } from '../model/masking/mask-text';
import { isAfter, minorOf, type Release } from '../model/release';
import { UserError } from '../model/util/user-error';
import { aligned, count, printable } from '../model/util/words';
import { formatJson } from '../output/json';
import { assetUrlOf, releasesUrlOption, type FetchOptions } from './fetch';
import { dataFolderOption, operatorsOf, outputOption, type CatalogueOptions } from './flags';
import type { Io } from './io';

const LIST_EXAMPLES = `
  aso-ready catalogue list                       each release, its date, and how it is known
  aso-ready catalogue list -o json               the same, for a script`;

const ADD_EXAMPLES = `
  aso-ready catalogue add 2.21                   from its GitHub release
  aso-ready catalogue add 2.21 crds.yaml         from a file, without the network`;

interface AddOptions extends FetchOptions {
  acceptDroppedKinds: boolean;
}

function knownBy({ hasSchemas, isAdded }: Release): string {
  if (isAdded) return 'added schemas';
  return hasSchemas ? 'schemas' : 'notes alone';
}

function list(options: CatalogueOptions & { output: string }, io: Io): void {
  const { releases } = operatorsOf(options, io)[0].catalogue;
  const rows = releases.map((release) => [release.version, release.date ?? '-', knownBy(release)]);
  const table = `${aligned([['RELEASE', 'DATE', 'KNOWN BY'], ...rows]).join('\n')}\n`;
  io.out(options.output === 'json' ? formatJson(releases) : table);
}

async function add(version: string, place: string | undefined, options: AddOptions, io: Io): Promise<void> {
  const [main] = io.loadOperators();
  const builtIn = main.catalogue;
  const release = readRelease(version, builtIn);
  const known = builtIn.releases.filter(({ hasSchemas }) => hasSchemas).map((entry) => entry.version);
  if (known.includes(release)) return io.out(`The catalogue already has the schemas of ${release}.\n`);
  if (!builtIn.hasSchemas(release) && known.some((other) => isAfter(other, minorOf(release)))) {
    throw new UserError(`Only a release after ${known.at(-1)} can be added, and ${release} is older`);
  }

  const source = place ?? assetUrlOf(release, options, main);
  io.err(`Reading ${printable(maskText(source))}…\n`);
  const { learnRelease } = await import('../catalogue/builder/learn-release');
  const { file, dropped } = learnRelease(
    release,
    await readAsset(source),
    builtIn,
    options.acceptDroppedKinds,
  );
  const saved = await saveAddedRelease(options.dataDir, file);
  io.out(`Added ${release}, with ${count(file.index.kinds.length, 'kind')}, as ${printable(saved)}\n`);
  if (dropped.length > 0) io.out(`It drops ${dropped.join(', ')}.\n`);
}

export function catalogueCommand(io: Io): Command {
  const catalogue = new Command('catalogue')
    .description('list the known releases, or add one')
    .addHelpText('after', `\nExamples:${LIST_EXAMPLES}${ADD_EXAMPLES}`);
  catalogue
    .command('list')
    .description('list the releases, and how each is known')
    .addOption(outputOption(['table', 'json']))
    .addOption(dataFolderOption())
    .addHelpText('after', `\nExamples:${LIST_EXAMPLES}`)
    .action((options: CatalogueOptions & { output: string }) => list(options, io));
  catalogue
    .command('add')
    .description("learn a release from upstream's CRD asset")
    .argument('<version>', 'the release, such as 2.21')
    .argument(
      '[file-or-url]',
      'its CRD asset, gzipped if the name ends in .gz (default: from its GitHub release)',
    )
    .option('--accept-dropped-kinds', 'trust a bundle that lacks many of the known kinds', false)
    .addOption(releasesUrlOption())
    .addOption(dataFolderOption())
    .addHelpText('after', `\nExamples:${ADD_EXAMPLES}`)
    .action((version: string, place: string | undefined, options: AddOptions) =>
      add(version, place, options, io),
    );
  return catalogue;
}
