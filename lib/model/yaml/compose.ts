import { chunk } from 'es-toolkit/array';
import type { State } from 'js-yaml';
import { isObject, setField, type JsonObject } from '../util/json';
import { YamlError } from './error';
import { BYTES_PER_VALUE, MAX_DEPTH, PAST_LIMIT, type Budget } from './limits';
import { checkAnchor, checkPair, checkScalar } from './refusals';
import { keyOf, scalarValue, STANDARD_TAG } from './scalars';
import { endOfMatch } from './split';
import { columnOf, type Node, type Span } from './syntax';

/** What js-yaml tells a listener when it has read a node. */
export type Closed = Pick<State, 'position'> & {
  kind: string | null;
  result: unknown;
  tag: string | null;
  anchor: string | null;
};

export interface ValueNode extends Node {
  value: unknown;
  /** js-yaml's own result, which has strings for all scalars. */
  raw: unknown;
  isMerge: boolean;
  /** With every alias written out. */
  bytes: number;
  depth: number;
}

/** A key that a mapping has again, and the value that is lost by it. */
export interface RepeatedKey {
  mapping: JsonObject;
  name: string;
  start: number;
  lost: Span;
}

export interface Composition {
  text: string;
  isJson: boolean;
  budget: Budget;
  /** What is not kept is dropped as each list or map closes, which saves much memory. */
  keeps: 'values' | 'nodes' | 'both';
  /** Gives a scalar its true text, where the parser was shown another. */
  restore: (text: string) => string;
  anchors: Map<string, ValueNode>;
  repeatedKeys: RepeatedKey[];
}

/** A node that js-yaml has begun. */
export interface Frame {
  from: number;
  children: ValueNode[];
}

const NO_CHILDREN: Node[] = [];
const NO_ENTRIES = {};
const COMMENT = /#[^\r\n]*/y;
const PROPERTY = /!\S*|[&*][^\s,[\]{}]*/y;
const BLOCK_HEADER = /[^\r\n]*\r?\n?/y;
const STYLES: Record<string, Node['style']> = { '"': 'quoted', "'": 'quoted', '|': 'literal', '>': 'folded' };

function isSpace(text: string, offset: number): boolean {
  return text.charCodeAt(offset) <= 32;
}

export function nextToken(text: string, from: number): number {
  let at = from;
  while (isSpace(text, at) || text[at] === '#')
    at = text[at] === '#' ? (endOfMatch(COMMENT, text, at) ?? at) : at + 1;
  return at;
}

/** Past the anchor and the tag. At `limit` for a node that has no content. */
export function contentStart(text: string, from: number, limit: number): number {
  let at = nextToken(text, from);
  while (at < limit && (text[at] === '&' || text[at] === '!'))
    at = nextToken(text, endOfMatch(PROPERTY, text, at) ?? limit);
  return Math.min(at, limit);
}

function nodeOf(type: Node['type'], start: number, end: number, value: unknown = null): ValueNode {
  return {
    type,
    start,
    end,
    style: type === 'scalar' ? 'plain' : null,
    isFlow: false,
    hasAnchor: false,
    children: NO_CHILDREN,
    name: null,
    target: null,
    value,
    raw: null,
    isMerge: false,
    bytes: BYTES_PER_VALUE,
    depth: 0,
  };
}

function jsonOf({ value, start }: ValueNode): unknown {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new YamlError('JSON has no .inf or .nan (quote the value)', start);
  return typeof value === 'bigint' ? Number(value) : value;
}

function collectionOf(value: object, children: ValueNode[], span: Span, work: Composition): ValueNode {
  const node = nodeOf(Array.isArray(value) ? 'sequence' : 'mapping', span.start, span.end, value);
  for (const { bytes, depth } of children) {
    node.bytes += bytes;
    node.depth = Math.max(node.depth, depth + 1);
  }
  if (node.depth > MAX_DEPTH) throw new YamlError(PAST_LIMIT.depth, span.start);
  if (work.keeps !== 'values') node.children = children;
  if (work.keeps === 'nodes') node.value = node.type === 'sequence' ? NO_CHILDREN : NO_ENTRIES;
  return node;
}

/** Unlike YAML's own merge, kubectl's overrides the keys before it. */
function merge(mapping: JsonObject, { type, value, start }: ValueNode): void {
  for (const source of type === 'sequence' ? (value as unknown[]).toReversed() : [value]) {
    if (!isObject(source)) throw new YamlError('<< takes a map, or a list of maps', start);
    for (const name of Object.keys(source)) setField(mapping, name, source[name]);
  }
}

function valuesByName(pairs: Node[]): Map<string | null, Span> {
  return new Map(chunk(pairs, 2).map(([key, value]) => [(key as Node).name, value as Node]));
}

function mappingOf(read: ValueNode[], span: Span, work: Composition): ValueNode {
  const { text } = work;
  const mapping: JsonObject = {};
  const children: ValueNode[] = [];
  // Made at the first key that the mapping has already, which few ever have.
  let written: Map<string | null, Span> | undefined;
  for (let index = 0; index < read.length; index += 1) {
    const key = read[index] as ValueNode;
    const colon = nextToken(text, key.end);
    const hasValue = text[colon] === ':';
    const value = (hasValue && read[(index += 1)]) || nodeOf('scalar', key.end, key.end);
    children.push(key, value);
    if (hasValue && !work.isJson) checkPair(key, colon, value, text);
    if (key.isMerge) {
      merge(mapping, value);
      continue;
    }
    const name = keyOf(key.value);
    if (name === undefined)
      throw text.startsWith('{{', span.start)
        ? new YamlError('it is a template', span.start)
        : new YamlError('a key is missing, or is null, a list or a map', key.start);
    if (Object.hasOwn(mapping, name)) written ??= valuesByName(children.slice(0, -2));
    const lost = written?.get(name);
    if (lost) work.repeatedKeys.push({ mapping, name, start: key.start, lost });
    written?.set(name, value);
    key.name = name;
    setField(mapping, name, jsonOf(value));
  }
  return collectionOf(mapping, children, span, work);
}

/** In `[a: b]` a mapping has no brackets, and js-yaml reports only its key and its value. */
function flowItems(read: ValueNode[], raw: unknown[], work: Composition): ValueNode[] {
  let index = 0;
  return raw.map((item) => {
    const first = read[index++] as ValueNode;
    if (first.raw === item) return first;
    const hasValue = work.text[nextToken(work.text, first.end)] === ':';
    const last = hasValue ? (read[index++] as ValueNode) : first;
    const pair = mappingOf(hasValue ? [first, last] : [first], { start: first.start, end: last.end }, work);
    return Object.assign(pair, { isFlow: true });
  });
}

/** js-yaml reports no node for a dash that stands alone. */
function blockItems(read: ValueNode[], raw: unknown[], start: number, text: string): ValueNode[] {
  if (read.length === raw.length) return read;
  let [index, end] = [0, start];
  return raw.map(() => {
    const dash = nextToken(text, end);
    // After one, it takes the next dash for this list's, however little that is indented.
    if (columnOf(text, dash) !== columnOf(text, start))
      throw new YamlError('a list ends with an empty item (remove it, or write null)', end);
    const next = nextToken(text, dash + 1);
    const isAlone = columnOf(text, next) <= columnOf(text, dash);
    const item = (!isAlone && read[index++]) || nodeOf('scalar', dash + 1, dash + 1);
    end = item.end;
    return item;
  });
}

function closeCollection({ children }: Frame, start: number, closed: Closed, work: Composition): ValueNode {
  const { text } = work;
  const isFlow = (text[start] === '{' || text[start] === '[') && children[0]?.start !== start;
  // A block mapping ends with a try at one more key.
  if (!isFlow && children.at(-1)?.start === closed.position) children.pop();
  if (!work.isJson) for (const child of children) checkScalar(child, isFlow, text);
  const raw = closed.result;
  const items = !Array.isArray(raw)
    ? children
    : isFlow
      ? flowItems(children, raw, work)
      : blockItems(children, raw, start, text);
  const span = { start, end: isFlow ? closed.position : (items.at(-1)?.end ?? start) };
  work.budget.values -= Array.isArray(raw) ? items.length : Math.ceil(items.length / 2);
  if (work.budget.values < 0) throw new YamlError(PAST_LIMIT.values, start);
  const node = Array.isArray(raw)
    ? collectionOf(items.map(jsonOf), items, span, work)
    : mappingOf(items, span, work);
  node.isFlow = isFlow;
  return node;
}

function closeAlias(start: number, { result }: Closed, { text, anchors, budget }: Composition): ValueNode {
  const end = endOfMatch(PROPERTY, text, start) ?? start;
  const target = anchors.get(text.slice(start + 1, end));
  if (!target || target.raw !== result) throw new YamlError('an anchor holds an alias of itself', start);
  if (target.bytes > budget.aliasBytes) throw new YamlError(PAST_LIMIT.aliases, start);
  budget.aliasBytes -= target.bytes;
  const { value, bytes, depth } = target;
  return Object.assign(nodeOf('alias', start, end, value), { target, bytes, depth });
}

function closeScalar({ from }: Frame, first: number, { position }: Closed, { text }: Composition): ValueNode {
  if (first === position) {
    // It stands behind its anchor or tag, if it has one.
    let end = from;
    for (let at = nextToken(text, end); at < position; at = nextToken(text, end))
      end = endOfMatch(PROPERTY, text, at) ?? position;
    return nodeOf('scalar', end, end);
  }
  const style = STYLES[text.charAt(first)] ?? 'plain';
  const isBlock = style === 'literal' || style === 'folded';
  let end = Math.min(position, text.length);
  while (isSpace(text, end - 1)) end -= 1;
  const start = isBlock ? Math.min(endOfMatch(BLOCK_HEADER, text, first) ?? end, end) : first;
  const node = nodeOf('scalar', start, end);
  node.style = style;
  return node;
}

function resolve(node: ValueNode, { result, tag }: Closed, { restore }: Composition): void {
  const content = typeof result === 'string' ? restore(result) : '';
  const explicit = tag === '?' ? null : tag;
  node.value = scalarValue(content, node.style === 'plain', explicit);
  if (node.value === undefined) throw new YamlError('a value does not fit its tag', node.start);
  node.bytes = BYTES_PER_VALUE + content.length;
  node.isMerge =
    content === '<<' &&
    (explicit === null ? node.style === 'plain' : explicit === '!' || explicit === `${STANDARD_TAG}merge`);
}

/** Makes a node, with the value that kubectl gives it, of what js-yaml has just read. */
export function closeNode(frame: Frame, closed: Closed, work: Composition): ValueNode {
  const { text } = work;
  const { kind, result, tag, anchor, position } = closed;
  const [first] = frame.children;
  // Where a block mapping could begin, js-yaml reads the node as its first key, and then reports it once more.
  const isRepeat = frame.children.length === 1 && first?.raw === result && first && first.end > first.start;
  let node: ValueNode;
  if (isRepeat) node = first;
  else {
    const start = contentStart(text, frame.from, position);
    if (kind === 'mapping' || kind === 'sequence') node = closeCollection(frame, start, closed, work);
    else if (start < position && text[start] === '*') node = closeAlias(start, closed, work);
    else node = closeScalar(frame, start, closed, work);
    node.raw = result;
  }
  if (node.type === 'scalar' && (!isRepeat || tag !== null)) resolve(node, closed, work);
  if (anchor !== null) {
    checkAnchor(anchor, node);
    node.hasAnchor = true;
    work.anchors.set(anchor, node);
  }
  return node;
}
