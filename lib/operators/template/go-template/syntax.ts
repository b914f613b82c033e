/** A Kubernetes object holds about 1.5 MB in all. */
export const MAX_TEMPLATE_LENGTH = 1_000_000;
/** Blocks and parentheses together. As in Go, each `else if` is one level more. */
export const MAX_NESTING = 200;

export type Term =
  | { type: 'dot' }
  | { type: 'variable' | 'function'; name: string }
  | { type: 'string'; value: string }
  | { type: 'boolean'; value: boolean }
  /** A number, a character or nil. */
  | { type: 'constant' }
  | { type: 'group'; pipeline: Pipeline };

/** `$config.tls.host` is the term `$config` with two fields. */
export interface Operand {
  term: Term;
  fields: string[];
  line: number;
}

export type Command = [Operand, ...Operand[]];

export interface Pipeline {
  variables: string[];
  /** `=`, and not `:=`. */
  isAssignment: boolean;
  commands: Command[];
}

export interface Branch {
  type: 'if' | 'with' | 'range';
  pipeline: Pipeline;
  body: Node[];
  otherwise: Node[];
}

/** Text is left out: it cannot fail, and it may be secret. */
export type Node =
  | Branch
  | { type: 'action'; pipeline: Pipeline }
  | { type: 'call'; name: string; pipeline: Pipeline | null }
  /** `break` or `continue`. */
  | { type: 'jump' };

export interface ParsedTemplate {
  nodes: Node[];
  definitions: Map<string, Node[]>;
}

/** Its message quotes nothing of the template. */
export class TemplateSyntaxError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}
