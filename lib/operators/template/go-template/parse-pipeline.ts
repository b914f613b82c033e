import { asText, parseJson } from '../../../model/util/json';
import type { Cursor } from './cursor';
import type { Command, Operand, Pipeline, Term } from './syntax';

const KEYWORDS = new Set('if else end range with define block template break continue'.split(' '));

/** An escape that only Go has stays as it is written. */
export function unquote(text: string): string {
  return (text.startsWith('"') ? asText(parseJson(text)) : null) ?? text.slice(1, -1);
}

function parseTerm(cursor: Cursor): Term {
  if (cursor.accept('(')) {
    const pipeline = cursor.nested(() => parsePipeline(cursor));
    return cursor.accept(')') ? { type: 'group', pipeline } : cursor.fail('a parenthesis is not closed');
  }
  const { type, text } = cursor.next();
  if (type === 'string') return { type, value: unquote(text) };
  if (type === 'variable') return { type, name: text };
  if (type === 'constant' || text === 'nil') return { type: 'constant' };
  if (text === 'true' || text === 'false') return { type: 'boolean', value: text === 'true' };
  if (text === '.') return { type: 'dot' };
  if (type === 'word' && !KEYWORDS.has(text)) return { type: 'function', name: text };
  return cursor.fail('a value is missing');
}

function parseOperand(cursor: Cursor): Operand {
  const first = cursor.peek();
  const fields = first?.type === 'field' ? [cursor.next().text.slice(1)] : [];
  const term: Term = fields.length > 0 ? { type: 'dot' } : parseTerm(cursor);
  while (cursor.peek()?.type === 'field' && !cursor.peek()?.followsSpace)
    fields.push(cursor.next().text.slice(1));
  return { term, fields, line: first?.line ?? 1 };
}

function endsPipeline(cursor: Cursor): boolean {
  return cursor.peek()?.type === 'close' || cursor.peek()?.text === ')';
}

function parseCommand(cursor: Cursor): Command {
  const command: Command = [parseOperand(cursor)];
  while (!endsPipeline(cursor) && cursor.peek()?.text !== '|') {
    if (!cursor.peek()?.followsSpace) cursor.fail('two values have no space between them');
    command.push(parseOperand(cursor));
  }
  return command;
}

/** `$a :=`, `$a =`, or the `$key, $value :=` of a range. */
function parseVariables(cursor: Cursor): Omit<Pipeline, 'commands'> {
  const declares =
    cursor.peek()?.type === 'variable' && [':=', '=', ','].includes(cursor.peek(1)?.text ?? '');
  if (!declares) return { variables: [], isAssignment: false };
  const variables = [cursor.next().text];
  if (cursor.accept(',')) variables.push(cursor.next().text);
  const isAssignment = cursor.accept('=');
  if (!isAssignment && !cursor.accept(':=')) cursor.fail('a declaration has no value');
  return { variables, isAssignment };
}

export function parsePipeline(cursor: Cursor): Pipeline {
  const declared = parseVariables(cursor);
  const commands = [parseCommand(cursor)];
  // Go lets a pipeline end in a bar.
  while (cursor.accept('|') && !endsPipeline(cursor)) commands.push(parseCommand(cursor));
  return { ...declared, commands };
}
