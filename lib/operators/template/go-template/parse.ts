import { actionsIn, type SyntaxFailure, type Token } from '../../../model/go-template';
import { cursorOver, type Cursor } from './cursor';
import { parsePipeline, unquote } from './parse-pipeline';
import {
  MAX_TEMPLATE_LENGTH,
  TemplateSyntaxError,
  type Branch,
  type Node,
  type ParsedTemplate,
} from './syntax';

type Definitions = ParsedTemplate['definitions'];

function parseEnd(cursor: Cursor): void {
  if (!cursor.accept('end')) cursor.fail('a block has no end');
  cursor.closeAction();
}

function acceptBranch(cursor: Cursor, types: Branch['type'][], definitions: Definitions): Branch | undefined {
  const type = types.find((keyword) => cursor.accept(keyword));
  return type && cursor.nested(() => parseBranch(type, cursor, definitions));
}

function parseBranch(type: Branch['type'], cursor: Cursor, definitions: Definitions): Branch {
  const pipeline = parsePipeline(cursor);
  cursor.closeAction();
  const branch: Branch = { type, pipeline, body: parseNodes(cursor, definitions), otherwise: [] };
  if (cursor.accept('else')) {
    // A chain shares one end, which its last link takes.
    const chained = acceptBranch(cursor, ['if', 'with'], definitions);
    if (chained) return { ...branch, otherwise: [chained] };
    cursor.closeAction();
    branch.otherwise = parseNodes(cursor, definitions);
  }
  parseEnd(cursor);
  return branch;
}

/** `define` has a body, `template` calls one, and `block` does both. */
function parseNamed(keyword: string, cursor: Cursor, definitions: Definitions): Node[] {
  if (cursor.peek()?.type !== 'string') cursor.fail('a template has no name');
  const name = unquote(cursor.next().text);
  const pipeline = keyword === 'define' || cursor.peek()?.type === 'close' ? null : parsePipeline(cursor);
  cursor.closeAction();
  if (keyword !== 'template') {
    const body = cursor.nested(() => parseNodes(cursor, definitions));
    definitions.set(name, body);
    parseEnd(cursor);
  }
  return keyword === 'define' ? [] : [{ type: 'call', name, pipeline }];
}

function parseAction(cursor: Cursor, definitions: Definitions): Node[] {
  const branch = acceptBranch(cursor, ['if', 'with', 'range'], definitions);
  if (branch) return [branch];
  const keyword = ['define', 'template', 'block'].find((word) => cursor.accept(word));
  if (keyword) return parseNamed(keyword, cursor, definitions);
  const isJump = cursor.accept('break') || cursor.accept('continue');
  const node: Node = isJump ? { type: 'jump' } : { type: 'action', pipeline: parsePipeline(cursor) };
  cursor.closeAction();
  return [node];
}

function parseNodes(cursor: Cursor, definitions: Definitions): Node[] {
  const nodes: Node[] = [];
  while (!['end', 'else', undefined].includes(cursor.peek()?.text))
    nodes.push(...parseAction(cursor, definitions));
  return nodes;
}

/** Go's text/template. It does not check that functions and variables exist. */
export function parseTemplate(source: string): ParsedTemplate | SyntaxFailure {
  if (source.length > MAX_TEMPLATE_LENGTH)
    return { cause: `it is longer than the limit of ${MAX_TEMPLATE_LENGTH} characters`, line: 1 };
  const actions: Token[][] = [];
  for (const { tokens, failure } of actionsIn(source)) {
    if (failure) return failure;
    actions.push(tokens);
  }
  try {
    const cursor = cursorOver(actions.flat());
    const definitions: Definitions = new Map();
    const nodes = parseNodes(cursor, definitions);
    if (cursor.peek()) cursor.fail('an end or an else belongs to no block');
    return { nodes, definitions };
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return { cause: error.message, line: error.line };
    throw error;
  }
}
