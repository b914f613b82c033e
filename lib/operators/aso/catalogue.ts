import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createCatalogue, type Catalogue } from '../../catalogue/catalogue';
import type { AddedReleaseFile, GroupFile, IndexFile } from '../../catalogue/format';
import type { NoteFiles } from '../../catalogue/note-files';
import { readNotes } from '../../catalogue/notes';
import { PACKAGE_ROOT } from '../../model/util/package-root';
import { CONVENTIONS } from './conventions';
import { OPERATOR_NAME } from './keys';

export const CATALOGUE_FOLDER = path.join(PACKAGE_ROOT, 'catalogue', 'aso');

function readJson(...segments: string[]): unknown {
  return JSON.parse(readFileSync(path.join(CATALOGUE_FOLDER, ...segments), 'utf8'));
}

export function loadCatalogue(added: AddedReleaseFile[] = []): Catalogue {
  return createCatalogue({
    name: OPERATOR_NAME,
    title: 'ASO',
    conventions: CONVENTIONS,
    index: readJson('index.json') as IndexFile,
    notes: readNotes((name) => readJson('notes', `${name}.json`) as NoteFiles[typeof name]),
    readGroup: (group) => readJson('groups', `${group}.json`) as GroupFile,
    added,
  });
}
