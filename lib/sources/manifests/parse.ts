import {
  boolYaml11Tag,
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  mergeTag,
  parseEvents,
  YAMLException,
  type Event,
} from 'js-yaml';
import { asObject } from '../../shared/json';

export const MAX_DEPTH = 100;
export const MAX_ALIAS_VALUES = 1_000_000;

// As kubectl reads it: `yes` and `off` are booleans, `<<` merges, and a date stays a string.
const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag);

const DOCUMENT_START = /(?<=^|\n)(?=---(?:\s|$))/;
const DIRECTIVE = /^%(?:YAML|TAG) .*$/gm;

// The parser's own words can quote the source, such as a password that begins with `*` or `!`.
const CAUSES: [RegExp, string][] = [
  [/null byte|non-printable/, 'it is not UTF-8 text, or holds a control character'],
  [/duplicated mapping key/, 'a key is repeated'],
  [/\btab/, 'a tab is used for indentation'],
  [/maxDepth|nesting/, `it is nested deeper than the limit of ${MAX_DEPTH}`],
  [/indentation/, 'the indentation is wrong, or a value needs quotes'],
  [/alias/, 'an alias has no anchor (quote a value that begins with *)'],
  [/\btag\b/, 'a tag is unknown (quote a value that begins with !)'],
  [/unexpected end/, 'a quote or bracket is not closed'],
];

export type Parsed = { line: number; value: unknown } | { line: number; error: string };

/** Counts lines for offsets that only move forward. */
function lineCounter(text: string, firstLine: number): (offset: number) => number {
  let line = firstLine;
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; line += 1) nextBreak = text.indexOf('\n', nextBreak + 1);
    return line;
  };
}

function offsetOf(event: Event): number | undefined {
  if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) return event.start;
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  return event.type === EVENT_ID.ALIAS ? event.anchorStart : undefined;
}

/** Where each document begins, and each entry of its list: the document itself, or its `items`. */
function locate(events: Event[], text: string): { start: number; entries: number[] }[] {
  const documents: { start: number; entries: number[] }[] = [];
  let depth = 0;
  let listDepth: number | null = null;
  events.forEach((event, index) => {
    const offset = offsetOf(event);
    const document = documents.at(-1);
    if (offset !== undefined && depth === 1) documents.push({ start: offset, entries: [] });
    if (offset !== undefined && depth === listDepth) document?.entries.push(offset);

    const key = events[index - 1];
    const isItems = depth === 2 && key?.type === EVENT_ID.SCALAR && getScalarValue(text, key) === 'items';
    if (event.type === EVENT_ID.SEQUENCE && listDepth === null && (depth === 1 || isItems))
      listDepth = depth + 1;
    if (event.type === EVENT_ID.POP && depth === listDepth) listDepth = null;
    if (event.type === EVENT_ID.POP) depth -= 1;
    else if (event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS) depth += 1;
  });
  return documents;
}

/** Aliases let a few lines stand for a value that is endless or enormous. */
function expandsTooFar(root: unknown, budget: number): boolean {
  let left = budget;
  function exceeds(value: unknown, depth: number): boolean {
    left -= 1;
    if (left < 0 || depth > MAX_DEPTH) return true;
    return (
      typeof value === 'object' &&
      value !== null &&
      Object.values(value).some((child) => exceeds(child, depth + 1))
    );
  }
  return exceeds(root, 0);
}

function entriesOf(document: unknown): unknown[] | undefined {
  const { kind, items } = asObject(document);
  if (Array.isArray(document)) return document as unknown[];
  return typeof kind === 'string' && kind.endsWith('List') && Array.isArray(items) ? items : undefined;
}

function parseDocument(text: string, firstLine: number): Parsed[] {
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH });
    const documents = constructFromEvents(events, {
      source: text,
      schema: KUBECTL_SCHEMA,
      maxTotalMergeKeys: MAX_ALIAS_VALUES,
    });
    if (
      events.some(({ type }) => type === EVENT_ID.ALIAS) &&
      expandsTooFar(documents, events.length + MAX_ALIAS_VALUES)
    ) {
      return [
        {
          line: firstLine,
          error: `its aliases expand past the limit of ${MAX_ALIAS_VALUES} values or ${MAX_DEPTH} levels`,
        },
      ];
    }
    const places = locate(events, text);
    const lineAt = lineCounter(text, firstLine);
    return documents.flatMap((document, index) => {
      const { start = 0, entries = [] } = places[index] ?? {};
      const list = entriesOf(document);
      if (!list) return [{ line: lineAt(start), value: document }];
      return list.map((value, position) => ({ line: lineAt(entries[position] ?? start), value }));
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const cause =
      CAUSES.find(([pattern]) => pattern.test(error.reason))?.[1] ?? 'it is not valid YAML or JSON';
    return [{ line: firstLine + (error.mark?.line ?? 0), error: cause }];
  }
}

/** The objects in a YAML or JSON text. Documents are parsed apart, so that a broken one hides no other. */
export function parseManifests(source: string): Parsed[] {
  // Files that were joined into one stream each bring their own byte-order mark.
  const text = source.replaceAll('\n\uFEFF', '\n');
  const lineAt = lineCounter(text, 1);
  let offset = 0;
  return text.split(DOCUMENT_START).flatMap((document) => {
    const firstLine = lineAt(offset);
    offset += document.length;
    return parseDocument(document.replace(DIRECTIVE, ''), firstLine);
  });
}
