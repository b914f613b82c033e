import { remember } from '../util/collections';
import type { FieldPath } from '../util/field-path';

export interface Span {
  start: number;
  end: number;
}

export interface Entry {
  name: string;
  key: Node;
  value: Node;
}

/** Where a value stands in its document. A scalar's span includes its quotes, but not a block's header. */
export interface Node extends Span {
  type: 'scalar' | 'mapping' | 'sequence' | 'alias';
  /** Of a scalar. */
  style: 'plain' | 'quoted' | 'literal' | 'folded' | null;
  isFlow: boolean;
  hasAnchor: boolean;
  /** A mapping's keys and values alternate. */
  children: Node[];
  /** Of a key. Null for `<<`, which merges. */
  name: string | null;
  /** What an alias stands for. */
  target: Node | null;
}

export function columnOf(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start -= 1;
  return offset - start;
}

/** A scalar's span without its quotes. */
export function contentOf({ start, end, style }: Node): Span {
  return style === 'quoted' ? { start: start + 1, end: end - 1 } : { start, end };
}

function pairsOf({ type, children }: Node): [key: Node, value: Node][] {
  if (type !== 'mapping') return [];
  return children.flatMap((key, index) => {
    const value = children[index + 1];
    return index % 2 === 0 && value ? [[key, value]] : [];
  });
}

/** The entry that counts for each key, with those that `<<` merges in. The last wins, but in a list to merge the first. */
// Remembered, since a mapping of thousands of embedded objects is asked for each of them.
const entriesByName = remember((node: Node): Map<string, Entry> => {
  const entries = pairsOf(node).flatMap(([key, value]) => {
    if (key.name !== null) return { name: key.name, key, value };
    const sources = value.type === 'sequence' ? value.children.toReversed() : [value];
    return sources.flatMap((source) => [...entriesByName(source.target ?? source).values()]);
  });
  return new Map(entries.map((entry) => [entry.name, entry]));
});

/** A mapping's entries as they are written, without what `<<` merges in and what a later key overrides. */
export function entriesOf(node: Node): Entry[] {
  return pairsOf(node)
    .filter(([key]) => key.name === null || entriesByName(node).get(key.name)?.key === key)
    .map(([key, value]) => ({ name: key.name ?? '<<', key, value }));
}

export interface Step {
  node: Node;
  /** Where its key begins, or the list item itself. */
  start: number;
}

/** The root, and each node on the way along a path, through aliases. It ends early where the path does. */
export function stepsTo(root: Node, path: FieldPath): [Step, ...Step[]] {
  const steps: [Step, ...Step[]] = [{ node: root, start: root.start }];
  let parent = root;
  for (const segment of path) {
    const entry = typeof segment === 'string' ? entriesByName(parent).get(segment) : undefined;
    const child = typeof segment === 'number' ? parent.children[segment] : entry?.value;
    if (!child) break;
    parent = child.target ?? child;
    steps.push({ node: parent, start: (entry?.key ?? child).start });
  }
  return steps;
}

export function scalarsIn(node: Node): Node[] {
  return node.type === 'scalar' ? [node] : node.children.flatMap(scalarsIn);
}
