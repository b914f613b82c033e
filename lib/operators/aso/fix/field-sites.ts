import { groupBy } from '../../../model/util/collections';
import { formatPath, toPattern } from '../../../model/util/field-path';
import { splitDocuments, type Chunk } from '../../../model/yaml/split';
import type { Found } from '../../../sources/files/found';
import type { Readers } from '../../../sources/operator';
import { applyEdits, editsFor } from './edits';
import { fixFields, type FieldFix, type FieldFixes } from './fields';
import { mappingsOf } from './mappings';
import type { FieldOperation } from './operations';
import { readVersion, rewriteDocument } from './rewrite';
import { apiOf, type Subject } from './subject';
import type { Place, TextFile } from './text-file';

/** An object in a file, or else a mapping that becomes part of one, as in a template or among values. */
export interface FieldSite extends Place {
  key: string;
  operations: FieldOperation[];
  /** Of the object's apiVersion, or of the mapping's key. Null in a quoted string. */
  start: number | null;
  /** For a mapping: where the document begins that its paths start from. */
  documentOffset?: number;
}

export function fixesOf({ value }: Found, { catalogue, target }: Subject['releases']): FieldFixes {
  const api = apiOf(value, catalogue);
  return api ? fixFields(value, { ...api, target, catalogue }) : { fixes: [], obstacles: [] };
}

export function siteOfWritten(file: TextFile, found: Found, fixes: FieldFix[]): FieldSite {
  const [start, line] = [found.apiVersionOffset(), found.lineOf([])];
  const operations = fixes.flatMap((fix) => fix.operations);
  return { file, line, start, key: `object ${line} ${start} ${file.real}`, operations };
}

/** Where a person would make one fix of an object. Null where its key is not written as one. */
export function siteOfField(
  { found, releases, placeOf }: Subject,
  { path, operations }: FieldFix,
): FieldSite | null {
  const { file, line } = placeOf(path, { isKey: true });
  const patternOf = (own: FieldFix['path']): string => formatPath(toPattern(own));
  for (const written of file.objects().filter(({ value }) => value.kind === found.value.kind)) {
    const { fixes } = fixesOf(written, releases);
    if (fixes.some((own) => patternOf(own.path) === patternOf(path) && written.lineOf(own.path) === line))
      return siteOfWritten(file, written, fixes);
  }
  for (const mapping of file.mappings()) {
    const start = mapping.entries.get(String(path.at(-1)))?.keyStart;
    if (start === undefined || file.lineAt(start) !== line) continue;
    return {
      file,
      line,
      key: `key ${start} ${file.real}`,
      operations: operations.map((own) => ({
        ...own,
        parent: [...mapping.path, ...own.parent.slice(path.length - 1)],
      })),
      start,
      documentOffset: mapping.document.offset,
    };
  }
  return null;
}

function rewriteMapping(text: string, offset: number, operations: FieldOperation[]): string | null {
  let current = text;
  for (const operation of operations) {
    const document = mappingsOf(current).find((own) => own.document.offset === offset)?.document;
    const edits = document && editsFor({ document, path: [] }, operation);
    if (!edits) return null;
    current = applyEdits(current, edits);
  }
  return current;
}

/** The document's text with the fixes made, or those that cannot be. */
function rewriteChunk(
  { text: original, offset }: Chunk,
  sites: FieldSite[],
  operators: Readers,
): string | FieldSite[] {
  let text = original;
  // From the end, so that the offsets of the others hold.
  for (const site of sites.toSorted((left, right) => (right.start ?? 0) - (left.start ?? 0))) {
    if (site.documentOffset === undefined) continue;
    const next = rewriteMapping(text, site.documentOffset - offset, site.operations);
    if (next === null) return [site];
    text = next;
  }
  const byStart = new Map(sites.map((site) => [(site.start ?? 0) - offset, site]));
  const before = readVersion(original, operators);
  const due = before.objects.map(({ apiVersionOffset }) => byStart.get(apiVersionOffset() ?? NaN));
  const plans = due.map((site) => site?.operations ?? []);
  const result = rewriteDocument(text === original ? before : readVersion(text, operators), plans, operators);
  return Array.isArray(result) ? result.flatMap((index) => due[index] ?? []) : result.text;
}

export function rewriteFields(
  sites: FieldSite[],
  operators: Readers,
): { texts: Map<TextFile, string>; failed: Set<FieldSite> } {
  const result = { texts: new Map<TextFile, string>(), failed: new Set<FieldSite>() };
  for (const [file, own] of groupBy(sites, (site) => site.file)) {
    const chunks = splitDocuments(file.text);
    const chunkOf = ({ start }: FieldSite): Chunk | undefined =>
      start === null ? undefined : chunks.findLast(({ offset }) => offset <= start);
    const edits = [...groupBy(own, chunkOf)].flatMap(([chunk, inChunk]) => {
      const outcome = chunk ? rewriteChunk(chunk, inChunk, operators) : inChunk;
      if (typeof outcome === 'string' && chunk)
        return { start: chunk.offset, end: chunk.offset + chunk.text.length, text: outcome };
      for (const site of outcome as FieldSite[]) result.failed.add(site);
      return [];
    });
    result.texts.set(file, applyEdits(file.text, edits));
  }
  return result;
}
