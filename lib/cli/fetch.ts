import { Readable } from 'node:stream';
import { Option, type Command } from 'commander';
import type { Lesson } from '../catalogue/builder/learn-release';
import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { isUrl, readAsset } from '../catalogue/store/asset';
import { readAddedReleases, saveAddedRelease } from '../catalogue/store/data-folder';
import { missingReleases } from '../engine/upgrade';
import type { Inventory } from '../model/inventory';
import { maskText } from '../model/masking/mask-text';
import { installedIn } from '../model/operators';
import type { UpgradeOptions } from '../model/options';
import { UserError } from '../model/util/user-error';
import { printable } from '../model/util/words';
import type { AllOperators, MainOperator } from '../operators/operator';
import { operatorsOf, type CatalogueOptions } from './flags';
import type { Io } from './io';
import { upgradeOptionsOf, type ReleaseOptions } from './release-options';

export interface FetchOptions extends CatalogueOptions {
  fetch?: boolean;
  releasesUrl?: string;
}

interface Progress {
  say: (message: string) => void;
  /** Whether to go on, as `incomplete`, when the target cannot be downloaded. */
  goesOn?: boolean;
}

export function releasesUrlOption(): Option {
  return new Option('--releases-url <url>', "a mirror of ASO's release downloads (default: GitHub)").env(
    'ASO_READY_RELEASES_URL',
  );
}

export function withFetchOptions(command: Command): Command {
  return command
    .option(
      '--fetch',
      'download and keep what is missing: the CRDs of releases, and remote bases, charts and repositories',
    )
    .addOption(releasesUrlOption());
}

/** Not checked by the flag's parser, whose error would quote the address with its password. */
export function assetUrlOf(
  release: string,
  { releasesUrl }: Pick<FetchOptions, 'releasesUrl'>,
  { downloads }: MainOperator,
): string {
  const base = releasesUrl?.replace(/\/+$/, '') || downloads.url;
  if (isUrl(base) && URL.canParse(base) && !/[?#]/.test(base)) return downloads.bundleUrl(release, base);
  throw new UserError('--releases-url must be an http or https address, without a query');
}

/** Gives the operators again, with the releases that it could download. Only a target that was named must be had. */
function createFetcher(
  options: FetchOptions,
  io: Io,
  { say, goesOn }: Progress,
): (releases: string[], operators: AllOperators, target?: string) => Promise<AllOperators> {
  const tried = new Set<string>();
  const fetched: Lesson['file'][] = [];

  async function fetchOne(release: string, url: string, catalogue: Catalogue): Promise<void> {
    say(`Downloading ${maskText(url)}…`);
    const { learnRelease } = await import('../catalogue/builder/learn-release');
    const { file } = learnRelease(release, await readAsset(url), catalogue, false);
    fetched.push(file);
    await saveAddedRelease(options.dataDir, file).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      say(`warning: ${error.message} ${release} is used for this run, and not kept.`);
    });
  }

  return async (releases, operators, target) => {
    const [main] = operators;
    const before = fetched.length;
    for (const release of releases) {
      if (tried.has(release)) continue;
      tried.add(release);
      await fetchOne(release, assetUrlOf(release, options, main), main.catalogue).catch((error: unknown) => {
        if (!(error instanceof UserError) || (release === target && !goesOn)) throw error;
        say(`warning: going on without the schemas of ${release}. ${error.message}`);
      });
    }
    return fetched.length > before
      ? io.loadOperators([...readAddedReleases(options.dataDir), ...fetched])
      : operators;
  };
}

/** The installed releases whose schemas neither the catalogue nor the cluster itself gave. */
function missingInstalled(inventories: Inventory[], catalogue: Catalogue): string[] {
  return inventories.flatMap((inventory) => {
    const installed = installedIn(inventory, catalogue.name);
    if (installed === null || catalogueFor(inventory, catalogue).hasSchemas(installed)) return [];
    return missingReleases({ from: installed, target: installed }, catalogue);
  });
}

/** Standard input can be read once, and a source may have to be read twice. */
function replayed(stdin: Readable): () => Readable {
  const chunks: unknown[] = [];
  return () =>
    Readable.from(
      (async function* () {
        yield* chunks;
        for await (const chunk of stdin) {
          chunks.push(chunk);
          yield chunk;
        }
      })(),
    );
}

export interface Prepared {
  operators: AllOperators;
  upgradeOptions: UpgradeOptions;
}

/**
 * Reads with a catalogue that has, under --fetch, all that the upgrade needs. Objects are validated as they are
 * read, so the downloads come first; an installed release that turns out to be missing costs a second reading.
 */
export async function readWithReleases<Read extends { inventories: Inventory[] }>(
  options: FetchOptions & ReleaseOptions,
  io: Io,
  read: (operators: AllOperators, io: Io, upgrade: UpgradeOptions) => Promise<Read>,
  progress: Progress = { say: (message) => io.err(`${printable(message)}\n`) },
): Promise<Prepared & Read> {
  const known = operatorsOf(options, io);
  const upgradeOptions = await upgradeOptionsOf(options, known);
  if (!options.fetch) return { operators: known, upgradeOptions, ...(await read(known, io, upgradeOptions)) };

  const [fetch, stdin] = [createFetcher(options, io, progress), replayed(io.stdin)];
  const missing = missingReleases(upgradeOptions, known[0].catalogue);
  const first = await fetch(missing, known, upgradeOptions.target);
  const early = await read(first, { ...io, stdin: stdin() }, upgradeOptions);
  const operators = upgradeOptions.from
    ? first
    : await fetch(missingInstalled(early.inventories, first[0].catalogue), first);
  const final =
    operators === first ? early : await read(operators, { ...io, stdin: stdin() }, upgradeOptions);
  return { operators, upgradeOptions, ...final };
}
