import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PACKAGE_ROOT } from '../shared/package-root';
import { createCatalogue, type Catalogue } from './catalogue';
import type { GroupFile, IndexFile } from './format';
import { notesFileSchema } from './notes';

export const CATALOGUE_FOLDER = path.join(PACKAGE_ROOT, 'catalogue', 'aso');

function readJson(...segments: string[]): unknown {
  return JSON.parse(readFileSync(path.join(CATALOGUE_FOLDER, ...segments), 'utf8'));
}

export function loadCatalogue(): Catalogue {
  return createCatalogue({
    index: readJson('index.json') as IndexFile,
    notes: notesFileSchema.parse(readJson('notes.json')),
    readGroup: (group) => readJson('groups', `${group}.json`) as GroupFile,
  });
}
