import type { Token } from '../../../model/go-template';
import { MAX_NESTING, TemplateSyntaxError } from './syntax';

export interface Cursor {
  peek: (ahead?: number) => Token | undefined;
  next: () => Token;
  /** Takes the next token if it is this word or punctuation. */
  accept: (text: string) => boolean;
  closeAction: () => void;
  fail: (message: string) => never;
  /** All recursion goes through here, so that no template can overflow the stack. */
  nested: <Result>(parse: () => Result) => Result;
}

export function cursorOver(tokens: Token[]): Cursor {
  let position = 0;
  let depth = 0;

  function fail(message: string): never {
    throw new TemplateSyntaxError(message, (tokens[position] ?? tokens.at(-1))?.line ?? 1);
  }

  return {
    fail,
    peek: (ahead = 0) => tokens[position + ahead],
    next: () => tokens[position++] ?? fail('it ends too early'),
    accept(text) {
      const isThere = tokens[position]?.text === text;
      if (isThere) position += 1;
      return isThere;
    },
    closeAction() {
      if (tokens[position]?.type !== 'close') fail('an action holds more than it can');
      position += 1;
    },
    nested(parse) {
      depth += 1;
      if (depth > MAX_NESTING) fail(`it is nested deeper than the limit of ${MAX_NESTING}`);
      const result = parse();
      depth -= 1;
      return result;
    },
  };
}
