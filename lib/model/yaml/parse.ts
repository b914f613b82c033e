import { CORE_SCHEMA, loadAll, Schema, Type, YAMLException, type State } from 'js-yaml';
import { once } from '../util/collections';
import {
  closeNode,
  contentStart,
  nextToken,
  type Closed,
  type Composition,
  type Frame,
  type RepeatedKey,
  type ValueNode,
} from './compose';
import { YamlError } from './error';
import { budgetFor, BYTES_PER_VALUE, MAX_DEPTH, MAX_ENTRIES, PAST_LIMIT, type Budget } from './limits';
import { checkCharacters, checkWhiteSpace, hasOddWhiteSpace, TAB_INDENT } from './refusals';
import { STANDARD_TAG } from './scalars';
import { splitDocuments, type Chunk } from './split';
import { columnOf, type Node } from './syntax';

export interface Parsed {
  value: unknown;
  root: () => Node | undefined;
  /** Where the root begins. */
  start: number;
  /** Where the document ends. kubectl reads nothing between a `...` and the next `---`. */
  end: number;
  repeatedKeys: RepeatedKey[];
}

// js-yaml reads the structure alone, under any tag.
const UNTYPED = new Schema({
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
});
const YAML_1_2 = CORE_SCHEMA.extend({
  implicit: [new Type(`${STANDARD_TAG}merge`, { kind: 'scalar', resolve: (text) => text === '<<' })],
});

const DOCUMENT_END = /\n(?:---|\.\.\.(?=\s|$))/;
const FIRST_MARKER = /^(---[^\S\n]*)(\S)?/;
const NOT_YAML = 'the indentation is wrong, or a value needs quotes';
const SLIPS: [RegExp, string][] = [
  [/\r---/, 'its lines end in a carriage return alone'],
  [/^`/m, 'it holds a Markdown code fence'],
  [/^[ \t]*\/[/*]/m, 'it holds a // or /* comment, which neither JSON nor YAML has'],
  [/:\u00A0|^ *\u00A0/m, 'a no-break space stands where a space belongs'],
];
const PRIVATE_USE = 0xe000;

/** js-yaml's own words can quote the source, so the cause is told from the place where it stopped. */
function causeAt(text: string, position: number, open: Frame[]): string {
  const line = text.slice(position - columnOf(text, position), position + 1);
  if (/^ *\t/.test(line)) return TAB_INDENT;
  const before = text.slice(0, position + 3);
  const slip = SLIPS.find(([pattern]) => pattern.test(before));
  if (slip) return slip[1];
  const first = text.charAt(contentStart(text, open.at(-1)?.from ?? text.length, text.length));
  if (text[nextToken(text, 0)] === '%') return 'kubectl takes no directive, such as %YAML';
  if (first === '*') return 'an alias has no anchor (quote a value that begins with *)';
  if (first === '"' && text[position - 1] === '\\') return 'a backslash in double quotes begins no escape';
  if (/["'[{]/.test(first)) return 'a quote or bracket is not closed, or a comma is missing';
  return NOT_YAML;
}

function compose(work: Composition): ValueNode | undefined {
  const { text } = work;
  const open: Frame[] = [];
  let root: ValueNode | undefined;
  function listener(event: 'open' | 'close', state: State): void {
    if (event === 'open') {
      if (root) throw new YamlError(causeAt(text, state.position, open), state.position);
      // A node can be reported twice, one within the other.
      if (open.length > MAX_DEPTH + 2) throw new YamlError(PAST_LIMIT.depth, state.position);
      open.push({ from: state.position, children: [] });
      return;
    }
    const node = closeNode(open.pop() as Frame, state as State & Closed, work);
    const siblings = open.at(-1)?.children;
    if (!siblings) root = node;
    else if (siblings.push(node) > MAX_ENTRIES) throw new YamlError(PAST_LIMIT.entries, node.start);
  }
  const options = { schema: UNTYPED, json: true, maxDepth: Infinity, listener };
  try {
    loadAll(text, null, options);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const position = Math.min(error.mark.position, text.length);
    throw new YamlError(causeAt(text, position, open), position);
  }
  return root;
}

/** Puts characters without a meaning in YAML, which can be changed back, where the outline differs from the text. */
function disguise(text: string, outline: string): string {
  return outline.replace(/x/g, (char, offset: number) => {
    const code = text.charCodeAt(offset);
    if (code > 0xff) return text.charAt(offset);
    return text[offset] === char ? char : String.fromCharCode(PRIVATE_USE + code);
  });
}

function undisguise(text: string): string {
  return text.replace(/[\uE000-\uE0FF]/g, (char) => String.fromCharCode(char.charCodeAt(0) - PRIVATE_USE));
}

function readDocument({ text: whole, isJson = false }: Chunk, budget: Budget, outline: string): Parsed {
  const [, marker, beside] = FIRST_MARKER.exec(whole) ?? [];
  if (beside && beside !== '#') throw new YamlError('only a comment may follow --- on its line', 0);
  if (beside && marker === '---') throw new YamlError('the first --- needs a space before its comment', 0);
  const end = whole.search(DOCUMENT_END) + 1 || whole.length;
  const shown = (outline === whole ? whole : disguise(whole, outline)).slice(0, end);
  // js-yaml would drop the mark, and count from behind it.
  const text = shown.replace(/^\uFEFF/, '\n');
  if (!marker && whole.startsWith('...', nextToken(whole, 0)))
    throw new YamlError('no document stands before its ...', 0);
  if (!isJson) checkCharacters(text);
  const restore = outline === whole ? (scalar: string): string => scalar : undisguise;
  const workFor = (left: Budget, keeps: Composition['keeps']): Composition => ({
    text,
    isJson,
    budget: left,
    keeps,
    restore,
    anchors: new Map(),
    repeatedKeys: [],
  });
  const before = { ...budget };
  const work = workFor(budget, !isJson && hasOddWhiteSpace(text) ? 'both' : 'values');
  const top = compose(work);
  if (top && work.keeps === 'both') checkWhiteSpace(top, text);
  const value = typeof top?.value === 'bigint' ? Number(top.value) : (top?.value ?? null);
  // Few documents are asked for a place, so parsing those again costs less than keeping the nodes of all.
  const root = once(() => compose(workFor(before, 'nodes')));
  return { value, root, start: top?.start ?? 0, end, repeatedKeys: work.repeatedKeys };
}

/** One document, as kubectl reads it. `outline` is its text with `x` for each character that is not to be syntax. */
export function parseDocument(chunk: Chunk, budget: Budget, outline = chunk.text): Parsed | YamlError {
  try {
    return chunk.error ?? readDocument(chunk, budget, outline);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
}

/** The values of all documents but the empty ones, as kubectl reads them. Throws a YamlError. */
export function parseAll(text: string): unknown[] {
  const budget = budgetFor(text);
  return splitDocuments(text).flatMap((chunk) => {
    const parsed = parseDocument(chunk, budget);
    if (parsed instanceof YamlError) throw new YamlError(parsed.message, chunk.offset + parsed.position);
    return parsed.value === null ? [] : [parsed.value];
  });
}

/** For our own files, which are YAML 1.2: `no` is a string, and no key may repeat. Throws a YamlError. */
export function parseYaml12(text: string): unknown[] {
  let left = budgetFor(text).aliasBytes + BYTES_PER_VALUE;
  function weigh(value: unknown, depth: number): void {
    left -= BYTES_PER_VALUE + (typeof value === 'string' ? value.length : 0);
    if (left < 0 || depth > MAX_DEPTH) throw new YamlError(PAST_LIMIT.aliases, 0);
    if (typeof value === 'object') for (const child of Object.values(value ?? {})) weigh(child, depth + 1);
  }
  try {
    const documents = loadAll(text, null, { schema: YAML_1_2 });
    weigh(documents, 0);
    return documents;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new YamlError('it is not valid YAML', error.mark.position);
  }
}
