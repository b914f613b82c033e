import { InvalidArgumentError, Option } from 'commander';
import type { Catalogue } from '../catalogue/catalogue';
import { loadCatalogue } from '../catalogue/load';
import { defaultDataFolder, readAddedReleases } from '../catalogue/store/data-folder';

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

export function catalogueOf({ dataDir }: CatalogueOptions): Catalogue {
  return loadCatalogue(readAddedReleases(dataDir));
}
