import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { compact } from '../../model/compact';
import type { Gap } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { withDistinctIds } from '../../model/stable-id';
import { once } from '../../model/util/collections';
import { causeOf, decodeText, readBytes } from '../../model/util/read-text';
import type { Readers } from '../operator';
import { KUSTOMIZATION_NAMES, MANIFEST_NAME, SOURCE_NAME } from './file-names';
import { findFiles, STANDARD_INPUT, type FoundFile } from './find-files';
import type { CheckedFile, CheckedFiles, Content, Found } from './found';
import { emptyGap } from './inventory';
import { pathsDownTo, toSlashes, type OnPath } from './paths';
import { isWorthReading, MAX_FILE_MEGABYTES, readWhole } from './read-file';
import { MANIFESTS_SOURCE, toResource } from './resource';
import { scanFile } from './scan';
import { scanSourceText } from './source-text';
import { isYttTemplate } from './templates';

const FILES_PER_TURN = 50;
const ENTRY_NAMES = [...KUSTOMIZATION_NAMES, 'Chart.yaml'];
const DEPLOYING_API = /fluxcd\.(?:controlplane\.)?io\/v\d|argoproj\.io\/v\d/;

function labelOf(file: string): string {
  return file === STANDARD_INPUT ? '(stdin)' : toSlashes(file);
}

function unreadableGap(file: string, cause: string): Gap {
  return { reason: 'unreadable', subject: labelOf(file), message: `The file was not read: ${cause}.` };
}

type Place = Pick<CheckedFile, 'file' | 'real' | 'key' | 'checkout'>;

function checkObject(found: Found, { file, key }: Place): Resource {
  return compact(toResource(found, file, { source: MANIFESTS_SOURCE, key }));
}

function checkContent({ objects, ...content }: Content, place: Place, checked: Resource[] = []): CheckedFile {
  const resources = withDistinctIds(checked.concat(objects.map((found) => checkObject(found, place))));
  return Object.assign(content, place, { resources });
}

function checkManifests(
  text: string,
  place: Place,
  operators: Readers,
): { checked: CheckedFile; hasWholeObject: boolean } {
  const resources: Resource[] = [];
  let hasWholeObject = false;
  const content = scanFile(text, place.file, operators, (found) => {
    hasWholeObject ||= found.form === 'whole';
    resources.push(checkObject(found, place));
  });
  return { checked: checkContent(content, place, resources), hasWholeObject };
}

export function checkText(text: string, file: string, operators: Readers, key = labelOf(file)): CheckedFile {
  return checkManifests(
    text,
    { file: labelOf(file), real: path.resolve(file), key, checkout: null },
    operators,
  ).checked;
}

/**
 * A template of another language can parse as YAML and still not be what is applied, so the name decides how to read.
 * Null for a file in a folder that is no manifest, and names no API of the main operator's.
 */
function checkFile(text: string, entry: FoundFile, operators: Readers): CheckedFile | null {
  const { file, real, checkout, isNamed, isStream } = entry;
  const place = { file: labelOf(file), real, key: checkout?.keyOf(real) ?? labelOf(file), checkout };
  const manifests = once(() => checkManifests(text, place, operators));
  const asManifest = (): CheckedFile => manifests().checked;
  function asSource(): CheckedFile | null {
    const content = scanSourceText(text, place.file, operators[0]);
    return content && checkContent(content, place);
  }
  if (isYttTemplate(text)) return asSource() ?? (isNamed || MANIFEST_NAME.test(file) ? asManifest() : null);
  if (isStream || MANIFEST_NAME.test(file)) return asManifest();
  if (!isNamed) return asSource();
  // Rendered output may be saved under any name.
  const isRendered = !SOURCE_NAME.test(file) && manifests().hasWholeObject;
  return (isRendered ? null : asSource()) ?? asManifest();
}

/** A failed render leaves nothing, or its error. A file or folder need hold no object, but must hold something. */
function yieldsNothing({ isStream }: FoundFile, checked: CheckedFile | undefined): boolean {
  if (!checked) return true;
  const { documents, resources, gaps, foreignObjects, asoV1Objects } = checked;
  return (isStream ? resources.length + gaps.length + foreignObjects + asoV1Objects.length : documents) === 0;
}

function hasKustomizationAbove(real: string): boolean {
  const folders = pathsDownTo(real).slice(0, -1);
  return folders.some((folder) => KUSTOMIZATION_NAMES.some((name) => existsSync(path.join(folder, name))));
}

export interface FilesRequest {
  paths: string[];
  /** Patterns as in .gitignore. */
  exclude?: string[];
  standardInput: Readable;
  /** Texts to read in place of files, by their real paths. */
  edits?: ReadonlyMap<string, string>;
  onPath?: OnPath;
}

export async function readFiles(
  { paths, exclude = [], standardInput, edits, onPath }: FilesRequest,
  operators: Readers,
): Promise<CheckedFiles> {
  const found = findFiles(paths, exclude, onPath);
  const { files, unreadable, skipped } = found;
  const checkedFiles: CheckedFiles = {
    paths: paths.map(labelOf),
    files: [],
    named: found.checkouts,
    empty: [],
    mayBuild: [...found.checkouts.keys()].some(({ real }) => hasKustomizationAbove(real)),
    unreadable: unreadable.map(({ file, cause }) => unreadableGap(file, cause)),
    skipped: skipped.map(({ entry, real, isFolder, by }) => ({
      path: labelOf(entry) + (isFolder ? '/' : ''),
      real,
      by,
    })),
  };
  const results = new Map<FoundFile, CheckedFile>();
  const failed = new Set<FoundFile>();
  for (const [index, entry] of files.entries()) {
    const { file, real, isNamed } = entry;
    // The dashboard answers requests while it reads.
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await nextTurn();
    try {
      if (!isNamed && !MANIFEST_NAME.test(file) && !isWorthReading(file, operators[0].catalogue)) continue;
      const edited = edits?.get(real);
      const bytes = await (edited !== undefined
        ? Buffer.from(edited)
        : file === STANDARD_INPUT
          ? readBytes(standardInput, MAX_FILE_MEGABYTES)
          : readWhole(file));
      const text = decodeText(bytes);
      const checked = checkFile(text, entry, operators);
      if (!checked) continue;
      if (ENTRY_NAMES.includes(path.basename(file)) || (!checked.isSourceText && DEPLOYING_API.test(text))) {
        Object.assign(checked, { isEntry: true, bytes });
        checkedFiles.mayBuild = true;
      }
      checkedFiles.files.push(checked);
      results.set(entry, checked);
    } catch (error) {
      failed.add(entry);
      checkedFiles.unreadable.push(unreadableGap(file, causeOf(error)));
    }
  }
  checkedFiles.empty = [...found.named]
    .filter(([, own]) => own.every((entry) => !failed.has(entry) && yieldsNothing(entry, results.get(entry))))
    .map(([named, own]) =>
      emptyGap(
        labelOf(named),
        own.some((one) => one.isStream),
      ),
    );
  return checkedFiles;
}
