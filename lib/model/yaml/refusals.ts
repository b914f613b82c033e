// What kubectl refuses or reads otherwise, though it is valid YAML 1.2 and js-yaml takes it.
import { YamlError } from './error';
import { endOfMatch } from './split';
import { columnOf, type Node } from './syntax';

export const TAB_INDENT = 'a tab is used for indentation';

const MAX_KEY_LENGTH = 1024;
const CONTROL_CHARACTER = /[\0-\x08\v\f\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]/;
const ESCAPE = /\\(?:(\/|u[dD][89a-fA-F]|U(?!0010|000[1-9a-fA-F]|0000(?![dD][89a-fA-F])))|[^])/g;
const LEADING_TAB = /^[ ?:-]*\t/gm;
const UNICODE_LINE_BREAK = /[\x85\u2028\u2029]/g;
const WHITE_SPACE = /[ \t\r\n]*/y;

export function checkCharacters(text: string): void {
  const control = text.search(CONTROL_CHARACTER);
  if (control >= 0) throw new YamlError('it is not UTF-8 text, or holds a control character', control);
  const mark = text.indexOf('\n\uFEFF');
  if (mark >= 0)
    throw new YamlError('a byte-order mark stands inside it (put --- between joined files)', mark + 1);
}

export function checkAnchor(name: string, { start }: Node): void {
  if (!/^[\w-]+$/.test(name)) throw new YamlError('an anchor may hold only letters, digits, - and _', start);
}

export function checkScalar({ style, start, end }: Node, isInFlow: boolean, text: string): void {
  if (style === 'plain' && isInFlow) {
    // To kubectl, `{a:}` has the key "a:".
    if (/^:|\?|:[,\]}]$/.test(text.slice(start, end + (text[end] === ':' ? 2 : 0))))
      throw new YamlError('inside [] or {}, a value with ? or an outer : needs quotes', start);
  } else if (style === 'quoted' && text[start] === '"') {
    const content = text.slice(start, end);
    if (!/\\[/uU]/.test(content)) return;
    for (const { 1: refused, index } of content.matchAll(ESCAPE))
      if (refused) throw new YamlError('kubectl takes this escape only in a JSON file', start + index);
  }
}

export function checkPair(key: Node, colon: number, value: Node, text: string): void {
  const isOnLineOfKey = (offset: number): boolean => !/[\r\n]/.test(text.slice(key.end, offset));
  if (colon - key.start > MAX_KEY_LENGTH && isOnLineOfKey(colon))
    throw new YamlError(`a key is longer than ${MAX_KEY_LENGTH} characters`, key.start);
  if (value.type === 'mapping' && !value.isFlow && isOnLineOfKey(value.start))
    throw new YamlError('a value needs quotes', value.start);
}

export function hasOddWhiteSpace(text: string): boolean {
  return (text.includes('\t') && text.search(LEADING_TAB) >= 0) || text.search(UNICODE_LINE_BREAK) >= 0;
}

/** From `start` to the next stretch. */
interface Stretch {
  start: number;
  allowsTab: (column: number, offset: number) => boolean;
  isQuoted?: boolean;
}

const [always, never] = [(): boolean => true, (): boolean => false];

/** `indent` is that of the block collection around the node. */
function* stretchesOf(node: Node, indent: number, isInFlow: boolean, text: string): Generator<Stretch> {
  const { start, end, style, isFlow, children } = node;
  const pastSpace = (offset: number): number => endOfMatch(WHITE_SPACE, text, offset) ?? offset;
  const outside = isInFlow ? always : never;
  if (style === null) {
    if (isFlow) yield { start, allowsTab: always };
    const inner = isFlow || children.length === 0 ? indent : columnOf(text, start);
    for (const child of children) yield* stretchesOf(child, inner, isInFlow || isFlow, text);
    if (isFlow) yield { start: end, allowsTab: outside };
  } else if (style === 'quoted') {
    yield { start, allowsTab: always, isQuoted: true };
    yield { start: end, allowsTab: outside };
  } else if (start < end) {
    // These take the white space behind them along.
    const first = pastSpace(start);
    const header = style === 'plain' ? '' : text.slice(start - 1 - columnOf(text, start - 1), start);
    const stated = /[|>][-+]?(\d)[-+]?\s*(?:#[^]*)?$/.exec(header)?.[1];
    const margin = style === 'plain' || stated ? indent + Number(stated ?? 1) : columnOf(text, first);
    yield { start, allowsTab: (column, offset) => column >= margin && (offset > first || !!stated) };
    yield { start: pastSpace(end), allowsTab: outside };
  }
}

/** Whether a tab may begin a line depends on the token that it is in, or that it follows. */
export function checkWhiteSpace(root: Node, text: string): void {
  const stretches = [...stretchesOf(root, -1, false, text)];
  function finder(): (offset: number) => Stretch | undefined {
    let next = 0;
    return (offset) => {
      while ((stretches[next]?.start ?? Infinity) <= offset) next += 1;
      return stretches[next - 1];
    };
  }
  const [aroundTab, aroundBreak] = [finder(), finder()];
  for (const { 0: lead, index } of text.matchAll(LEADING_TAB)) {
    const column = lead.length - 1;
    if (lead.startsWith('---') || aroundTab(index + column)?.allowsTab(column, index + column)) continue;
    throw new YamlError(TAB_INDENT, index);
  }
  for (const { index } of text.matchAll(UNICODE_LINE_BREAK))
    if (!aroundBreak(index)?.isQuoted)
      throw new YamlError('it holds a Unicode line separator, which kubectl reads as a line break', index);
}
