import type { Command } from 'commander';
import type { Inventory } from '../model/inventory';
import { readSources } from '../sources';
import { readWithReleases, withFetchOptions, type FetchOptions, type Prepared } from './fetch';
import { outputOption } from './flags';
import type { Io } from './io';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { openChosen, timeoutOption, withSourceOptions, type SourceOptions } from './source-options';
import { teamLabelOption } from './team-options';

export type VerdictOptions = SourceOptions & ReleaseOptions & FetchOptions;

export function exitCodesAnd(examples: string): string {
  return `\nExit codes: 0 ready, 1 could not run, 2 incomplete, 3 blocked.\n\nExamples:${examples}`;
}

/** The arguments of a command that reads a source once. The first format is the default. */
export function withReadingOptions(command: Command, formats: string[]): Command {
  return withSourceOptions(withFetchOptions(withReleaseOptions(command)))
    .addOption(timeoutOption())
    .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
    .addOption(teamLabelOption())
    .addOption(outputOption(formats));
}

export function withVerdictOptions(command: Command, formats: string[], examples: string): Command {
  return withReadingOptions(command, formats).addHelpText('after', exitCodesAnd(examples));
}

export function readChosen(
  paths: string[],
  options: VerdictOptions,
  io: Io,
): Promise<Prepared & { inventories: Inventory[] }> {
  return readWithReleases(options, io, async (operators, input, upgrade) => ({
    inventories: await readSources(await openChosen(paths, options, input, operators, upgrade)),
  }));
}
