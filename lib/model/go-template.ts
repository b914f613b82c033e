import { lineFinder } from './util/lines';

const PATTERNS = [
  ['close', /[ \t\r\n]-\}\}|\}\}/y],
  ['space', /[ \t\r\n]/y],
  ['string', /"(?:[^"\\\n]|\\.)*"|`[^`]*`/y],
  ['constant', /'(?:[^'\\\n]|\\.)+'|[+-]?\.?\d(?:[eEpP][+-]|[\w.])*(?:[+-][\d.]+i)?/y],
  ['field', /\.[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['punctuation', /:=|[=|(),.]/y],
] as const;

const OPENING = /\{\{(?:-[ \t\r\n])?/y;
const COMMENT_CLOSING = /(?:[ \t\r\n]-)?\}\}/y;
// It cannot run across the start of another action, so an unclosed one costs no more than its own length.
const REST_OF_ACTION = /(?:(?!\{\{)[^])*?\}\}/y;
const SILENT = /^\{\{-?\s*(?:(?:if|else|end|range|with|define|block|break|continue|fail)\b|\$\w+\s*:?=)/;

export interface Token {
  type: (typeof PATTERNS)[number][0];
  text: string;
  line: number;
  /** `$a.b` is one operand, and `$a .b` is two. */
  followsSpace: boolean;
}

/** Its cause quotes nothing of the template. */
export interface SyntaxFailure {
  cause: string;
  line: number;
}

export interface Action {
  type: 'comment' | 'silent' | 'printing' | 'unclosed';
  text: string;
  offset: number;
  /** The last one closes it. A comment has none. */
  tokens: Token[];
  failure?: SyntaxFailure;
}

/** Each `{{ … }}` of a text. It reads on after one that Go refuses, since Jinja and others use the same braces. */
export function* actionsIn(source: string): Generator<Action> {
  let offset = source.indexOf('{{');
  if (offset < 0) return;
  const lineAt = lineFinder(source);
  const lastCommentEnd = source.lastIndexOf('*/');
  let position = 0;

  function take(pattern: RegExp): boolean {
    pattern.lastIndex = position;
    if (!pattern.test(source)) return false;
    position = pattern.lastIndex;
    return true;
  }

  function readComment(): string | undefined {
    if (lastCommentEnd < position + '/*'.length) return 'a comment is not closed';
    position = source.indexOf('*/', position + '/*'.length) + '*/'.length;
    return take(COMMENT_CLOSING) ? undefined : 'a comment ends before its action does';
  }

  function readTokens(tokens: Token[]): string | undefined {
    for (let type: Token['type'] | undefined; type !== 'close';) {
      const [start, followsSpace] = [position, type === 'space'];
      type = PATTERNS.find(([, pattern]) => take(pattern))?.[0];
      if (!type) return 'an action or a quote is not closed, or holds a stray character';
      if (type !== 'space')
        tokens.push({ type, text: source.slice(start, position), line: lineAt(start), followsSpace });
    }
    return undefined;
  }

  for (; offset >= 0; offset = source.indexOf('{{', position)) {
    position = offset;
    take(OPENING);
    const tokens: Token[] = [];
    const isComment = source.startsWith('/*', position);
    const cause = isComment ? readComment() : readTokens(tokens);
    const failure = cause === undefined ? undefined : { cause, line: lineAt(position) };
    const isClosed = !failure || take(REST_OF_ACTION);
    const text = source.slice(offset, position);
    const type = isComment ? 'comment' : SILENT.test(text) ? 'silent' : 'printing';
    yield { type: isClosed ? type : 'unclosed', text, offset, tokens, failure };
  }
}

/** The text at the same offsets, with `filler` in place of the actions of some types. */
export function fillActions(source: string, filler: Partial<Record<Action['type'], string>>): string {
  let filled = '';
  for (const { type, text, offset } of actionsIn(source))
    if (filler[type]) filled += source.slice(filled.length, offset) + text.replace(/[^\r\n]/g, filler[type]);
  return filled + source.slice(filled.length);
}
