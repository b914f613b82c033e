import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Catalogue } from '../../catalogue/catalogue';
import type { Gap, Inventory } from '../../inventory/types';
import { inventoryOf, type Reading } from '../../manifests/inventory';
import { judgeFile, type JudgedFile } from '../../manifests/judged-file';
import { scanFile } from '../../manifests/scan';
import { causeOf, decodeText, readBytes } from '../../shared/read-text';
import { listSome } from '../../shared/words';
import { findFiles, kustomizationsAbove, STANDARD_INPUT, unreadIncludes, type UnreadInclude } from './files';

export { MANIFESTS_SOURCE } from '../../manifests/resource';

const MAX_FILE_MEGABYTES = 128;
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

export function judgeText(text: string, file: string, catalogue: Catalogue): JudgedFile {
  const content = scanFile(text, labelOf(file), catalogue);
  const patchEntries = content.patchEntries.map((entry) => ({
    ...entry,
    file: entry.file && path.resolve(path.dirname(file), entry.file),
  }));
  return judgeFile({ ...content, patchEntries }, labelOf(file), path.resolve(file), catalogue);
}

/** A stream costs more than judging a small file, so it is left to pipes and to what the limit will refuse. */
function readManifestFile(file: string): Buffer | Promise<Buffer> {
  const stats = statSync(file);
  const fits = stats.isFile() && stats.size > 0 && stats.size <= MAX_FILE_MEGABYTES * 2 ** 20;
  return fits ? readFileSync(file) : readBytes(file, MAX_FILE_MEGABYTES);
}

/** `onRead` sees each file's bytes, for a caller that needs more than the masked result. */
export async function readFiles(
  paths: string[],
  standardInput: Readable,
  catalogue: Catalogue,
  onRead?: (judged: JudgedFile, bytes: Buffer) => void,
): Promise<Reading> {
  const found = findFiles(paths);
  const { files, unreadable } = found;
  const reading: Reading = {
    paths: paths.map(labelOf),
    files: [],
    above: [],
    unreadable: unreadable.map(({ file, cause }) => unreadableGap(file, cause)),
  };
  for (const [index, file] of files.entries()) {
    // The dashboard answers requests while it reads.
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await nextTurn();
    try {
      const bytes = await (file === STANDARD_INPUT
        ? readBytes(standardInput, MAX_FILE_MEGABYTES)
        : readManifestFile(file));
      const judged = judgeText(decodeText(bytes), file, catalogue);
      reading.files.push(judged);
      onRead?.(judged, bytes);
      const unread = await unreadIncludes(file, judged.includes, found);
      if (unread.length > 0) reading.unreadable.push(unreadBaseGap(file, unread));
    } catch (error) {
      reading.unreadable.push(unreadableGap(file, causeOf(error)));
    }
  }
  for (const file of await kustomizationsAbove(paths, files)) {
    // Nobody asked for these, so one that cannot be read is no gap.
    const bytes = await readBytes(file, MAX_FILE_MEGABYTES).catch(() => Buffer.alloc(0));
    reading.above.push(judgeText(decodeText(bytes), file, catalogue));
  }
  return reading;
}

export async function readManifests(
  paths: string[],
  standardInput: Readable,
  catalogue: Catalogue,
): Promise<Inventory> {
  return inventoryOf(await readFiles(paths, standardInput, catalogue), catalogue);
}
