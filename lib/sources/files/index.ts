import path from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Gap, Inventory } from '../../model/inventory';
import { withDistinctIds } from '../../model/stable-id';
import { once } from '../../model/util/collections';
import { causeOf, decodeText, readBytes } from '../../model/util/read-text';
import { listSome } from '../../model/util/words';
import type { Readers } from '../operator';
import {
  findFiles,
  kustomizationsAbove,
  STANDARD_INPUT,
  unreadIncludes,
  type FoundFile,
  type UnreadInclude,
} from './find-files';
import { MANIFEST_NAME, SOURCE_NAME } from './file-names';
import type { CheckedFile, Content } from './found';
import { emptyGap, inventoryOf, type CheckedFiles } from './inventory';
import { toResource } from './resource';
import { scanFile } from './scan';
import { scanSourceText } from './source-text';
import { isYttTemplate } from './templates';
import { isWorthReading, MAX_FILE_MEGABYTES, readWhole } from './read-file';

export { MANIFESTS_SOURCE } from './resource';

const PATHS_SHOWN = 5;
const FILES_PER_TURN = 50;

function labelOf(file: string): string {
  return file === STANDARD_INPUT ? '(stdin)' : file.replaceAll(path.sep, '/');
}

function unreadableGap(file: string, cause: string): Gap {
  return { reason: 'unreadable', subject: labelOf(file), message: `The file was not read: ${cause}.` };
}

function nameOf({ entry, place }: UnreadInclude): string {
  // Its address may hold a token.
  if (place === 'remote') return 'a remote base';
  return place === 'absent' ? `${entry} (absent)` : entry;
}

function adviceOn(file: string, unread: UnreadInclude[]): string {
  const places = new Set(unread.map(({ place }) => place));
  if (places.has('absent')) return 'Fetch or generate what is absent, and check again.';
  const pipe = `kustomize build ${labelOf(path.dirname(file))} | aso-ready check -`;
  return places.has('remote') ? `Pipe it in: ${pipe}` : `Name that too, or pipe it in: ${pipe}`;
}

function unreadBaseGap(file: string, unread: UnreadInclude[]): Gap {
  const named = [...new Set(unread.map(nameOf))];
  const message = `It builds on what was not read: ${listSome(named, PATHS_SHOWN)}. ${adviceOn(file, unread)}`;
  return { reason: 'unreadable', subject: labelOf(file), message };
}

function checkContent({ objects, ...content }: Content, file: string): CheckedFile {
  const patchEntries = content.patchEntries.map((entry) => ({
    ...entry,
    file: entry.file && path.resolve(path.dirname(file), entry.file),
  }));
  const label = labelOf(file);
  const resources = withDistinctIds(objects.map((found) => toResource(found, label)));
  return { ...content, patchEntries, file: label, key: path.resolve(file), resources };
}

export function checkText(text: string, file: string, operators: Readers): CheckedFile {
  return checkContent(scanFile(text, labelOf(file), operators), file);
}

/**
 * A template of another language can parse as YAML and still not be what is applied, so the name decides how to read.
 * Null for a file in a folder that is no manifest, and names no API of the main operator's.
 */
function contentOf(text: string, { file, isNamed, isStream }: FoundFile, operators: Readers): Content | null {
  const asManifest = once(() => scanFile(text, labelOf(file), operators));
  const asSource = (): Content | null => scanSourceText(text, labelOf(file), operators[0]);
  if (isYttTemplate(text)) return asSource() ?? (isNamed || MANIFEST_NAME.test(file) ? asManifest() : null);
  if (isStream || MANIFEST_NAME.test(file)) return asManifest();
  if (!isNamed) return asSource();
  // Rendered output may be saved under any name.
  const isRendered = !SOURCE_NAME.test(file) && asManifest().objects.some(({ form }) => form === 'whole');
  return (isRendered ? null : asSource()) ?? asManifest();
}

/** A failed render leaves nothing, or its error. A file or folder need hold no object, but must hold something. */
function yieldsNothing({ isStream }: FoundFile, checked: CheckedFile | undefined): boolean {
  if (!checked) return true;
  const { documents, resources, gaps, foreignObjects, asoV1Objects } = checked;
  return (isStream ? resources.length + gaps.length + foreignObjects + asoV1Objects.length : documents) === 0;
}

export interface ManifestsRequest {
  paths: string[];
  /** Patterns as in .gitignore. */
  exclude?: string[];
  standardInput: Readable;
}

/** `onRead` sees each YAML or JSON file's bytes, for a caller that needs more than the masked result. */
export async function readFiles(
  { paths, exclude = [], standardInput }: ManifestsRequest,
  operators: Readers,
  onRead?: (checked: CheckedFile, bytes: Buffer) => void,
): Promise<CheckedFiles> {
  const found = findFiles(paths, exclude);
  const { files, unreadable, skipped } = found;
  const checkedFiles: CheckedFiles = {
    paths: paths.map(labelOf),
    files: [],
    above: [],
    unreadable: unreadable.map(({ file, cause }) => unreadableGap(file, cause)),
    skipped: skipped.map(({ entry, isFolder, by }) => ({ path: labelOf(entry) + (isFolder ? '/' : ''), by })),
  };
  const results = new Map<FoundFile, CheckedFile>();
  const failed = new Set<FoundFile>();
  for (const [index, entry] of files.entries()) {
    const { file, isNamed } = entry;
    // The dashboard answers requests while it reads.
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await nextTurn();
    try {
      if (!isNamed && !MANIFEST_NAME.test(file) && !isWorthReading(file, operators[0].catalogue)) continue;
      const bytes = await (file === STANDARD_INPUT
        ? readBytes(standardInput, MAX_FILE_MEGABYTES)
        : readWhole(file));
      const content = contentOf(decodeText(bytes), entry, operators);
      if (!content) continue;
      const checked = checkContent(content, file);
      checkedFiles.files.push(checked);
      results.set(entry, checked);
      if (!content.isSourceText) onRead?.(checked, bytes);
      const unread = await unreadIncludes(file, checked, found);
      if (unread.length > 0) checkedFiles.unreadable.push(unreadBaseGap(file, unread));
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
  const read = files.map(({ file }) => file);
  for (const file of await kustomizationsAbove(paths, read)) {
    // Nobody asked for these, so one that cannot be read is no gap.
    const bytes = await readBytes(file, MAX_FILE_MEGABYTES).catch(() => Buffer.alloc(0));
    checkedFiles.above.push(checkText(decodeText(bytes), file, operators));
  }
  return checkedFiles;
}

export async function readManifests(request: ManifestsRequest, operators: Readers): Promise<Inventory> {
  return inventoryOf(await readFiles(request, operators), operators);
}
