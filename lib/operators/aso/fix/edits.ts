import {
  columnOf,
  contentOf,
  entriesOf,
  scalarsIn,
  stepsTo,
  type Entry,
  type Node,
  type Span,
} from '../../../model/yaml/syntax';
import type { Found } from '../../../sources/files/found';
import type { FieldOperation } from './operations';

export interface Edit extends Span {
  text: string;
}

const DEFAULT_INDENT = 2;

/** A mapping in its document's text. */
interface Site {
  text: string;
  mapping: Node;
  entries: Entry[];
  newline: string;
  /** How much deeper this file indents a nested mapping. */
  indentStep: number;
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

function matchAt(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

function commentsIn(text: string, span: Span, { key, value }: Entry): string[] {
  let from = span.start;
  const between = [...scalarsIn(key), ...scalarsIn(value), { start: span.end, end: span.end }].map(
    ({ start, end }) => {
      const gap = text.slice(from, start);
      from = Math.max(from, end);
      return gap;
    },
  );
  return between.flatMap((gap) => gap.match(/#[^\r\n]*/g) ?? []);
}

/** Shifts each line that begins inside a span. */
function shiftLines(text: string, { start, end }: Span, by: number): Edit[] {
  return [...text.slice(start, end).matchAll(/\n( *)(?=\S)/g)].map(({ index, 1: margin = '' }) => ({
    start: start + index + 1,
    end: start + index + 1 + Math.min(Math.max(-by, 0), margin.length),
    text: ' '.repeat(Math.max(by, 0)),
  }));
}

/** Takes the lines of a span out of a block mapping, but for their comments. */
function removeLines({ text, newline }: Site, span: Span, entry: Entry, inPlace: string[]): Edit {
  const lines = { start: span.start, end: matchAt(/[^\r\n]*/y, text, span.end) };
  const kept = [...commentsIn(text, lines, entry), ...inPlace];
  const margin = text.slice(lineStart(text, span.start), span.start);
  if (kept.length > 0) return { ...lines, text: kept.join(`${newline}${' '.repeat(margin.length)}`) };
  // After a dash, the next key moves up to it.
  if (margin.trim() !== '') return { start: span.start, end: matchAt(/\s*/y, text, lines.end), text: '' };
  const start = span.start - margin.length;
  const end = matchAt(/\r?\n/y, text, lines.end);
  return { start: end === lines.end ? Math.max(0, start - newline.length) : start, end, text: '' };
}

function drop(site: Site, entry: Entry): Edit[] | null {
  const { text, mapping, entries } = site;
  const span = { start: entry.key.start, end: entry.value.end };
  if (!mapping.isFlow) return [removeLines(site, span, entry, entries.length === 1 ? ['{}'] : [])];
  const [before, after] = [-1, 1].map((step) => entries[entries.indexOf(entry) + step]);
  const inner = { start: before?.value.end ?? mapping.start + 1, end: before ? span.end : mapping.end - 1 };
  const cut = after ? { start: span.start, end: after.key.start } : inner;
  return commentsIn(text, cut, entry).length === 0 ? [{ ...cut, text: '' }] : null;
}

function hoist(site: Site, { key, value, name }: Entry): Edit[] | null {
  const { text, mapping } = site;
  const [first, last] = [value.children[0], value.children.at(-1)];
  if (!first || !last || value.hasAnchor || value.isFlow !== mapping.isFlow) return null;
  const by = columnOf(text, key.start) - columnOf(text, first.start);
  if (!mapping.isFlow) {
    const ownLine = removeLines(site, key, { name, key, value: key }, []);
    return [ownLine, ...shiftLines(text, { start: key.end, end: value.end }, by)];
  }
  const cuts = [
    { start: key.start, end: first.start },
    { start: last.end, end: value.end },
  ];
  if (cuts.some(({ start, end }) => text.slice(start, end).includes('#'))) return null;
  const shifts = shiftLines(text, { start: first.start, end: last.end }, Math.min(by, 0));
  return [...cuts.map((cut) => ({ ...cut, text: '' })), ...shifts];
}

function nest(site: Site, { keys, under }: FieldOperation & { type: 'nest' }): Edit[] | null {
  const { text, mapping, entries, newline, indentStep } = site;
  const moved = entries.filter(({ name }) => keys.includes(name));
  const [first, last] = [moved[0], moved.at(-1)];
  if (!first || !last) return null;
  const span = { start: first.key.start, end: last.value.end };
  const quote = first.key.style === 'quoted' ? text.charAt(span.start) : '';
  const key = `${quote}${under}${quote}:`;
  const insert = (at: number, inserted: string): Edit => ({ start: at, end: at, text: inserted });
  if (mapping.isFlow) return [insert(span.start, `${key} { `), insert(span.end, ' }')];
  const margin = ' '.repeat(columnOf(text, span.start) + indentStep);
  return [insert(span.start, `${key}${newline}${margin}`), ...shiftLines(text, span, indentStep)];
}

function editsAt(site: Site, operation: FieldOperation): Edit[] | null {
  if (operation.type === 'nest') return nest(site, operation);
  const entry = site.entries.find(({ name }) => name === operation.key);
  if (entry?.key.type !== 'scalar') return null;
  if (operation.type === 'rename') return [{ ...contentOf(entry.key), text: operation.to }];
  return operation.type === 'drop' ? drop(site, entry) : hoist(site, entry);
}

/** The smallest edits of the file's text that make an operation. Null where its layout allows none. */
export function editsFor(place: Found['place'], operation: FieldOperation): Edit[] | null {
  const root = place?.document.root();
  if (!place || !root || place.document.offset === null) return null;
  const { text, offset } = place.document;
  const path = [...place.path, ...operation.parent];
  const steps = stepsTo(root, path);
  const last = steps[path.length];
  // What an anchor shares may be in use elsewhere.
  if (!last || steps.some(({ node }) => node.hasAnchor)) return null;

  const mapping = last.node;
  const deeper = mapping.isFlow ? 0 : columnOf(text, mapping.start) - columnOf(text, last.start);
  const site = {
    text,
    mapping,
    entries: entriesOf(mapping),
    // That of the line above. A flow mapping needs none, and may stand in megabytes without one.
    newline: !mapping.isFlow && text[lineStart(text, mapping.start) - 2] === '\r' ? '\r\n' : '\n',
    indentStep: deeper > 0 ? deeper : DEFAULT_INDENT,
  };
  const inFile = (edit: Edit): Edit => ({ ...edit, start: offset + edit.start, end: offset + edit.end });
  return editsAt(site, operation)?.map(inFile) ?? null;
}

/** Objects that share a value through an anchor ask for the same edit. Of overlapping ones, the first is made. */
export function applyEdits(text: string, edits: Edit[]): string {
  let done = 0;
  const pieces = edits
    .toSorted((left, right) => left.start - right.start)
    .flatMap(({ start, end, text: inserted }) => {
      if (start < done) return [];
      const kept = text.slice(done, start);
      done = end;
      return [kept, inserted];
    });
  return pieces.join('') + text.slice(done);
}
