import { fillActions } from '../../../model/go-template';
import type { FieldPath } from '../../../model/util/field-path';
import { lineFinder } from '../../../model/util/lines';
import { YamlError } from '../../../model/yaml/error';
import { budgetFor } from '../../../model/yaml/limits';
import { parseDocument } from '../../../model/yaml/parse';
import { splitDocuments } from '../../../model/yaml/split';
import { columnOf, contentOf, entriesOf, type Node, type Span } from '../../../model/yaml/syntax';
import type { Document } from '../../../sources/files/found';

const MAX_STRING_DEPTH = 5;
const LINE_OF_ACTIONS = /^[ \t]*\0[\0 \t]*$/gm;

/** A mapping anywhere in a file: in a template too, or in a block of text. */
export interface Mapping {
  document: Document & { offset: number };
  path: FieldPath;
  /** Where its own key begins in the file, or the list item itself. */
  start: number;
  /** Offsets are the file's. Only a scalar has a text. */
  entries: Map<string, { keyStart: number; value: Span; text: string | null }>;
}

/** At the same offsets, with a word for what an action prints within a line, and nothing for the other actions. */
function withoutActions(text: string): string {
  return fillActions(text, { comment: ' ', silent: ' ', printing: '\0' })
    .replace(LINE_OF_ACTIONS, (line) => ' '.repeat(line.length))
    .replaceAll('\0', 'x');
}

export function mappingsOf(whole: string): Mapping[] {
  const [budget, lineAt] = [budgetFor(whole), lineFinder(whole)];
  const mappings: Mapping[] = [];

  function visit(
    node: Node,
    start: number,
    path: FieldPath,
    document: Mapping['document'],
    depth: number,
  ): void {
    const { text, offset } = document;
    if (node.style === 'literal' && depth < MAX_STRING_DEPTH) {
      const inner = text.slice(node.start, node.end);
      read(inner, offset + node.start, columnOf(inner, inner.search(/\S/)), depth + 1);
    } else if (node.type === 'sequence') {
      node.children.forEach((item, index) => visit(item, item.start, [...path, index], document, depth));
    } else if (node.type === 'mapping') {
      const entries: Mapping['entries'] = new Map();
      mappings.push({ document, path, start: offset + start, entries });
      for (const { name, key, value } of entriesOf(node)) {
        const span = contentOf(value.target ?? value);
        entries.set(name, {
          keyStart: offset + key.start,
          value: { start: offset + span.start, end: offset + span.end },
          text: (value.target ?? value).type === 'scalar' ? text.slice(span.start, span.end) : null,
        });
        visit(value, key.start, [...path, name], document, depth);
      }
    }
  }

  function read(text: string, from: number, indent: number, depth: number): void {
    for (const chunk of splitDocuments(text, indent)) {
      const parsed = parseDocument({ ...chunk, text: withoutActions(chunk.text) }, budget);
      const top = parsed instanceof YamlError ? undefined : parsed.root();
      if (!top) continue;
      const offset = from + chunk.offset;
      const place = { offset, start: top.start, lineAt: (inner: number) => lineAt(offset + inner) };
      visit(top, top.start, [], { text: chunk.text, root: () => top, ...place }, depth);
    }
  }
  read(whole, 0, 0, 0);
  return mappings;
}
