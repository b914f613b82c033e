import { Readable } from 'node:stream';
import { Option, type Command } from 'commander';
import { learnRelease, type Lesson } from '../catalogue/builder/learn-release';
import type { Catalogue } from '../catalogue/catalogue';
import { loadCatalogue } from '../catalogue/load';
import { isUrl, readAsset } from '../catalogue/store/asset';
import { readAddedReleases, saveAddedRelease } from '../catalogue/store/data-folder';
import { catalogueFor } from '../catalogue/for-inventory';
import { installedIn } from '../model/installation';
import type { Inventory } from '../model/inventory';
import { maskText } from '../model/masking/mask-text';
import { crdAssetUrl, RELEASES_URL } from '../operators/aso/keys';
import { missingReleases } from '../engine/upgrade';
import type { Choice } from '../model/options';
import { UserError } from '../model/util/user-error';
import { printable } from '../model/util/words';
import { catalogueOf, type CatalogueOptions } from './catalogue-options';
import type { Io } from './io';
import { choiceOf, type ReleaseOptions } from './release-options';

export interface FetchOptions extends CatalogueOptions {
  fetch?: boolean;
  releasesUrl: string;
}

export interface Progress {
  say: (message: string) => void;
  /** Whether to go on, with a gap, when the target cannot be downloaded. */
  goesOn?: boolean;
}

export function progressOn({ err }: Io): Progress {
  return { say: (message) => err(`${printable(message)}\n`) };
}

export function releasesUrlOption(): Option {
  return new Option('--releases-url <url>', "a mirror of ASO's release downloads")
    .env('ASO_READY_RELEASES_URL')
    .default(RELEASES_URL, 'GitHub');
}

export function withFetchOptions(command: Command): Command {
  return command
    .option('--fetch', 'download and keep the CRDs of the releases whose schemas are missing')
    .addOption(releasesUrlOption());
}

/** Not checked by the flag's parser, whose error would quote the address with its password. */
export function assetUrlOf(release: string, { releasesUrl }: Pick<FetchOptions, 'releasesUrl'>): string {
  const base = releasesUrl.replace(/\/+$/, '') || RELEASES_URL;
  if (isUrl(base) && URL.canParse(base) && !/[?#]/.test(base)) return crdAssetUrl(release, base);
  throw new UserError('--releases-url must be an http or https address, without a query');
}

/** Gives the catalogue again, with the releases that it could download. Only the target must be had. */
function createFetcher(
  options: FetchOptions,
  { say, goesOn }: Progress,
): (releases: string[], catalogue: Catalogue, target?: string) => Promise<Catalogue> {
  const tried = new Set<string>();
  const fetched: Lesson['file'][] = [];

  async function fetchOne(release: string, url: string, catalogue: Catalogue): Promise<void> {
    say(`Downloading ${maskText(url)}…`);
    const { file } = learnRelease(release, await readAsset(url), catalogue, false);
    fetched.push(file);
    await saveAddedRelease(options.dataDir, file).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      say(`warning: ${error.message} ${release} is used for this run, and not kept.`);
    });
  }

  return async (releases, catalogue, target) => {
    const before = fetched.length;
    for (const release of releases) {
      if (tried.has(release)) continue;
      tried.add(release);
      await fetchOne(release, assetUrlOf(release, options), catalogue).catch((error: unknown) => {
        if (!(error instanceof UserError) || (release === target && !goesOn)) throw error;
        say(`warning: going on without the schemas of ${release}. ${error.message}`);
      });
    }
    return fetched.length > before
      ? loadCatalogue([...readAddedReleases(options.dataDir), ...fetched])
      : catalogue;
  };
}

/** The installed releases whose schemas neither the catalogue nor the cluster itself gave. */
function missingInstalled(inventories: Inventory[], catalogue: Catalogue): string[] {
  return inventories.flatMap((inventory) => {
    const installed = installedIn(inventory);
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
  catalogue: Catalogue;
  choice: Choice;
}

/**
 * Reads with a catalogue that has, under --fetch, all that the upgrade needs. Objects are validated as they are
 * read, so the downloads come first; an installed release that turns out to be missing costs a second reading.
 */
export async function readWithReleases<Read extends { inventories: Inventory[] }>(
  options: FetchOptions & ReleaseOptions,
  io: Io,
  read: (catalogue: Catalogue, io: Io) => Promise<Read>,
  progress = progressOn(io),
): Promise<Prepared & Read> {
  const known = catalogueOf(options);
  const choice = await choiceOf(options, known);
  if (!options.fetch) return { catalogue: known, choice, ...(await read(known, io)) };

  const [fetch, stdin] = [createFetcher(options, progress), replayed(io.stdin)];
  const missing = missingReleases(choice, known);
  const first = await fetch(missing, known, choice.target ?? missing[0]);
  const early = await read(first, { ...io, stdin: stdin() });
  const catalogue = choice.from ? first : await fetch(missingInstalled(early.inventories, first), first);
  const final = catalogue === first ? early : await read(catalogue, { ...io, stdin: stdin() });
  return { catalogue, choice, ...final };
}

/** For files, which name no installed release. */
export function prepareReleases(options: FetchOptions & ReleaseOptions, io: Io): Promise<Prepared> {
  return readWithReleases(options, io, () => Promise.resolve({ inventories: [] }));
}
