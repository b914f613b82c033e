import type { Command } from 'commander';
import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../model/inventory';
import type { Choice } from '../model/options';
import { openSources, readSources } from '../sources';
import { readWithReleases, withFetchOptions, type FetchOptions } from './fetch';
import { outputOption } from './flags';
import type { Io } from './io';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { sourceRequestOf, timeoutOption, withSourceOptions, type SourceOptions } from './source-options';

export type VerdictOptions = SourceOptions & ReleaseOptions & FetchOptions;

export function exitCodesAnd(examples: string): string {
  return `\nExit codes: 0 ready, 1 could not run, 2 incomplete, 3 blocked.\n\nExamples:${examples}`;
}

/** The arguments of a command that judges a source. The first format is the default. */
export function withVerdictOptions(command: Command, formats: string[], examples: string): Command {
  return withSourceOptions(withFetchOptions(withReleaseOptions(command)))
    .addOption(timeoutOption())
    .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
    .addOption(outputOption(formats))
    .addHelpText('after', exitCodesAnd(examples));
}

export async function judgeSources<Result>(
  build: (inventories: Inventory[], choice: Choice, catalogue: Catalogue) => Result,
  paths: string[],
  options: VerdictOptions,
  io: Io,
): Promise<Result> {
  const { inventories, choice, catalogue } = await readWithReleases(options, io, async (known, input) => ({
    inventories: await readSources(await openSources(sourceRequestOf(paths, options, input), known)),
  }));
  return build(inventories, choice, catalogue);
}
