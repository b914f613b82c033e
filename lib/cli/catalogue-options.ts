import { InvalidArgumentError, Option } from 'commander';
import { defaultDataFolder, readAddedReleases } from '../catalogue/store/data-folder';
import type { AllOperators } from '../operators/operator';
import type { Io } from './io';

export interface CatalogueOptions {
  dataDir: string;
}

function parseFolder(text: string): string {
  if (text === '') throw new InvalidArgumentError('Name a folder.');
  return text;
}

export function dataFolderOption(): Option {
  return new Option('--data-dir <folder>', 'where added releases are kept')
    .env('ASO_READY_DATA_DIR')
    .argParser(parseFolder)
    .default(defaultDataFolder(), 'your data folder');
}

export function operatorsOf({ dataDir }: CatalogueOptions, io: Io): AllOperators {
  return io.loadOperators(readAddedReleases(dataDir));
}
