import { InvalidArgumentError, Option } from 'commander';
import { defaultDataFolder, readAddedReleases } from '../catalogue/store/data-folder';
import type { AllOperators } from '../operators/operator';
import type { Io } from './io';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Use a number from ${least} to ${most}.`);
  };
}

/** For a flag that repeats. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The first format is the default. */
export function outputOption(formats: string[]): Option {
  return new Option('-o, --output <format>', 'the output format').choices(formats).default(formats[0]);
}

export interface CatalogueOptions {
  dataDir: string;
}

export function parseFolder(text: string): string {
  if (text === '') throw new InvalidArgumentError('Name a folder.');
  return text;
}

export function dataFolderOption(): Option {
  return new Option('--data-dir <folder>', 'where added releases and fetched sources are kept')
    .env('ASO_READY_DATA_DIR')
    .argParser(parseFolder)
    .default(defaultDataFolder(), 'your data folder');
}

export function operatorsOf({ dataDir }: CatalogueOptions, io: Io): AllOperators {
  return io.loadOperators(readAddedReleases(dataDir));
}
