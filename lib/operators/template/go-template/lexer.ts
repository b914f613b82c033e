import { TemplateSyntaxError } from './syntax';

const PATTERNS = [
  ['close', /[ \t\r\n]-\}\}|\}\}/y],
  ['space', /[ \t\r\n]/y],
  ['string', /"(?:[^"\\\n]|\\.)*"|`[^`]*`/y],
  ['constant', /'(?:[^'\\\n]|\\.)+'|[+-]?\.?\d(?:[eEpP][+-]|[\w.])*(?:[+-][\d.]+i)?/y],
  ['field', /\.[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['sign', /:=|[=|(),.]/y],
] as const;

const OPENING = /\{\{(?:-[ \t\r\n])?/y;
const COMMENT_CLOSING = /(?:[ \t\r\n]-)?\}\}/y;

export interface Token {
  type: (typeof PATTERNS)[number][0];
  text: string;
  line: number;
  /** `$a.b` is one operand, and `$a .b` is two. */
  followsSpace: boolean;
}

/** The tokens of each action, the last of which closes it. Comments and the text between actions are dropped. */
export function lex(source: string): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  let line = 1;

  function moveTo(end: number): void {
    for (; position < end; position += 1) if (source[position] === '\n') line += 1;
  }

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = position;
    const text = pattern.exec(source)?.[0];
    moveTo(position + (text?.length ?? 0));
    return text;
  }

  function skipComment(): void {
    const end = source.indexOf('*/', position + '/*'.length);
    if (end < 0) throw new TemplateSyntaxError('a comment is not closed', line);
    moveTo(end + '*/'.length);
    if (!take(COMMENT_CLOSING)) throw new TemplateSyntaxError('a comment ends before its action does', line);
  }

  function nextToken(followsSpace: boolean): Token {
    const start = line;
    for (const [type, pattern] of PATTERNS) {
      const text = take(pattern);
      if (text) return { type, text, line: start, followsSpace };
    }
    throw new TemplateSyntaxError('an action or a quote is not closed, or holds a stray character', line);
  }

  function readAction(): void {
    let token: Token | undefined;
    do {
      token = nextToken(token?.type === 'space');
      if (token.type !== 'space') tokens.push(token);
    } while (token.type !== 'close');
  }

  for (let start = source.indexOf('{{'); start >= 0; start = source.indexOf('{{', position)) {
    moveTo(start);
    take(OPENING);
    if (source.startsWith('/*', position)) skipComment();
    else readAction();
  }
  return tokens;
}
