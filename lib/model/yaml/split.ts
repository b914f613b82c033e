import { YamlError } from './error';
import { MAX_DOCUMENTS, MAX_LINES, PAST_LIMIT } from './limits';

/** The text of one document with the `---` that ends it, and where it begins in the text that it was cut from. */
export interface Chunk {
  text: string;
  offset: number;
  isJson?: boolean;
  /** Set where the cutting alone shows that it cannot be read. */
  error?: YamlError;
}

const BYTE_ORDER_MARK = '\uFEFF';
const JSON_START = /\s*[{[]/y;
const JSON_LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?(?!\d)/y;
const REST_OF_LINE = /[^\S\n]*\n?/y;
const SEPARATOR_TAIL = /[^\S\n]*(?:#[^\n]*)?(?:\n|$)/y;

export function endOfMatch(pattern: RegExp, text: string, offset: number): number | null {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : null;
}

function endOfString(text: string, quote: number): number | null {
  for (let at = quote + 1; text.charCodeAt(at) >= 32; at += text[at] === '\\' ? 2 : 1)
    if (text[at] === '"') return at + 1;
  return null;
}

/** The end of the object or array at an offset, if its tokens are those of JSON. */
function endOfJson(text: string, offset: number): number | null {
  if (endOfMatch(JSON_START, text, offset) === null) return null;
  let depth = 0;
  let last = '';
  for (let at: number | null = offset; at !== null && at < text.length;) {
    const char = text.charAt(at);
    if (char === '{' || char === '[') depth += 1;
    else if (char === '}' || char === ']') {
      if (last === ',') return null;
      depth -= 1;
      if (depth === 0) return at + 1;
    }
    if (char > ' ') last = char;
    if (char === '"') at = endOfString(text, at);
    else at = char <= ' ' || '{}[],:'.includes(char) ? at + 1 : endOfMatch(JSON_LITERAL, text, at);
  }
  return null;
}

function* jsonChunks(text: string, from: number): Generator<Chunk, number> {
  let offset = from;
  let count = 0;
  for (let end = endOfJson(text, offset); end !== null; end = endOfJson(text, offset)) {
    end = endOfMatch(REST_OF_LINE, text, end) ?? end;
    yield { text: text.slice(offset, end), offset, isJson: true };
    offset = end;
    count += 1;
  }
  const rest = text.slice(offset);
  // After one object kubectl goes on in YAML, but not after two.
  if (count < 2 || rest.trim() === '') return offset;
  yield { text: rest, offset, error: new YamlError('only JSON may follow joined JSON objects', 0) };
  return text.length;
}

function* chunksOf(text: string, indent: number): Generator<Chunk> {
  let offset = yield* jsonChunks(text, Number(text.startsWith(BYTE_ORDER_MARK)));
  const marker = `\n${' '.repeat(indent)}---`;
  function cut(end: number): Chunk {
    const chunk = { text: text.slice(offset, end), offset };
    offset = end;
    // Indented, the marker would be a plain word.
    return indent > 0 ? { ...chunk, text: chunk.text.replace(/^( *)---(?=\s|#|$)/gm, '$1   ') } : chunk;
  }
  // On the first line of a document, a marker separates nothing.
  for (let at = text.indexOf(marker, offset); at >= 0; at = text.indexOf(marker, Math.max(offset, at + 1))) {
    const end = endOfMatch(SEPARATOR_TAIL, text, at + marker.length);
    if (end !== null) yield cut(end);
    else if (indent === 0) yield cut(at + 1);
  }
  if (offset < text.length || text === BYTE_ORDER_MARK) yield cut(text.length);
}

function hasTooManyLines(text: string): boolean {
  let lines = 0;
  if (text.length > MAX_LINES)
    for (let at = 0; at < text.length && lines <= MAX_LINES; at += 1)
      if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) lines += 1;
  return lines > MAX_LINES;
}

/**
 * Cuts a text into its documents as kubectl does: by lines, before any is parsed, so a broken one hides no other.
 * `indent` is that of a block scalar around the text.
 */
export function splitDocuments(text: string, indent = 0): Chunk[] {
  const refused = (reason: string): Chunk[] => [{ text, offset: 0, error: new YamlError(reason, 0) }];
  if (hasTooManyLines(text)) return refused(PAST_LIMIT.lines);
  const chunks: Chunk[] = [];
  for (const chunk of chunksOf(text, indent))
    if (chunks.push(chunk) > MAX_DOCUMENTS) return refused(PAST_LIMIT.documents);
  return chunks;
}
