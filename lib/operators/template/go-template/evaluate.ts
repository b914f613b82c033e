import type { KeyRead } from '../details';
import {
  assume,
  below,
  guardedLength,
  innerScope,
  nearest,
  type Place,
  type Scope,
  type Value,
} from './scope';
import type { Command, Operand, Pipeline } from './syntax';

const MUTATES = /^(set|unset|(merge|mustMerge)(Overwrite)?)$/;
const RETURNS_STRUCT =
  /^(now|semver|urlParse|(to|mustTo)Date|date_?[mM]odify|buildCustomCert|gen\w*(CA|Cert)\w*)$/;
// A variable can carry its guards into any number of conditions.
const MAX_GUARDS = 32;

export interface Run {
  reads: KeyRead[];
  mutates: boolean;
  unknown: () => Value;
}

type Written = Pick<KeyRead, 'line' | 'base' | 'fields' | 'needsStrictMode'>;

function read(from: Value, written: Written, scope: Scope, run: Run): Value {
  const value = below(from, written.fields) ?? { ...run.unknown(), path: written.fields.slice(-1) };
  const guarded = guardedLength(scope, value);
  if (!value.isStruct && guarded < value.path.length) {
    const isSure = value.isDirect === true && !scope.isConditional;
    run.reads.push({ ...written, path: value.root === 0 ? value.path : null, guarded, isSure });
  }
  return { ...value, ifTrue: [value] };
}

function baseOf({ term }: Operand): string {
  if (term.type === 'dot') return '';
  return term.type === 'variable' ? term.name : '(…)';
}

function evaluateTerm(operand: Operand, scope: Scope, run: Run): Value {
  const { term } = operand;
  if (term.type === 'dot') return scope.dot;
  if (term.type === 'group') return evaluate(term.pipeline, scope, run);
  if (term.type === 'function') return call(term.name, [operand], [], scope, run);
  if (term.type === 'string') return { ...run.unknown(), text: term.value };
  if (term.type === 'boolean') return { ...run.unknown(), truth: term.value };
  if (term.type === 'constant') return run.unknown();
  return (
    nearest(scope, ({ variables }) => variables.has(term.name))?.variables.get(term.name) ?? run.unknown()
  );
}

function evaluateOperand(operand: Operand, scope: Scope, run: Run): Value {
  const { line, fields } = operand;
  const value = evaluateTerm(operand, scope, run);
  if (fields.length === 0) return value;
  return read(value, { line, base: baseOf(operand), fields, needsStrictMode: true }, scope, run);
}

/** `and` and `or` stop at the first value that decides, so each guards the ones after it. */
function shortCircuit(side: 'ifTrue' | 'ifFalse', operands: Operand[], scope: Scope, run: Run): Value {
  const inner = innerScope(scope);
  const places: Place[] = [];
  for (const operand of operands) {
    const shown = evaluateOperand(operand, inner, run)[side] ?? [];
    places.push(...shown);
    assume(inner, shown).isConditional = true;
  }
  return { ...run.unknown(), [side]: places.slice(0, MAX_GUARDS) };
}

/** Null where a key is computed. */
function lookUp(map: Value | undefined, keys: Value[]): Value | null {
  const names = keys.flatMap(({ text }) => text ?? []);
  return map && names.length === keys.length ? below(map, names) : null;
}

function call(name: string, [{ line }, ...operands]: Command, piped: Value[], scope: Scope, run: Run): Value {
  if (name === 'and' || name === 'or')
    return shortCircuit(name === 'and' ? 'ifTrue' : 'ifFalse', operands, scope, run);
  const values = [...operands.map((operand) => evaluateOperand(operand, scope, run)), ...piped];
  const [first, ...rest] = values;
  const result = { ...run.unknown(), isStruct: RETURNS_STRUCT.test(name) };
  run.mutates ||= MUTATES.test(name);

  if (name === 'not' || name === 'empty') {
    const truth = first?.truth === undefined ? undefined : !first.truth;
    return { ...result, truth, ifTrue: first?.ifFalse, ifFalse: first?.ifTrue };
  }
  if (name === 'dict') {
    const keys = values.flatMap(({ text }, index) => (index % 2 === 0 && text ? text : []));
    const places = keys.map((key) => ({ ...result, path: [key] }));
    assume(scope, places);
  }
  if (name !== 'hasKey' && name !== 'get' && name !== 'index') return result;

  if (first && operands[0] && name === 'index' && rest.length > 1) {
    const fields = lookUp(first, rest.slice(0, -1))?.path.slice(first.path.length);
    const base = [baseOf(operands[0]), ...operands[0].fields].join('.');
    if (fields) read(first, { line, base, fields, needsStrictMode: false }, scope, run);
  }
  const found = lookUp(first, rest);
  if (!found) return result;
  return { ...(name === 'hasKey' ? result : found), ifTrue: [found] };
}

export function bind({ variables, isAssignment }: Pipeline, values: Value[], scope: Scope, run: Run): void {
  for (const name of variables.toReversed()) {
    const value = values.pop() ?? run.unknown();
    const home = isAssignment ? nearest(scope, (outer) => outer.variables.has(name)) : scope;
    // After an assignment in a branch, it may hold either value.
    home?.variables.set(name, home === scope ? { ...value, isDirect: false } : run.unknown());
  }
}

/** Notes the keys that a pipeline reads, and binds its variable. */
export function evaluate(pipeline: Pipeline, scope: Scope, run: Run): Value {
  let piped: Value[] = [];
  for (const command of pipeline.commands) {
    const [{ term, fields }] = command;
    piped =
      term.type === 'function' && fields.length === 0
        ? [call(term.name, command, piped, scope, run)]
        : command.map((operand) => evaluateOperand(operand, scope, run)).slice(0, 1);
  }
  const value = piped[0] ?? run.unknown();
  bind(pipeline, [value], scope, run);
  return value;
}
