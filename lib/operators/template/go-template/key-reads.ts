import type { KeyRead } from '../details';
import { bind, evaluate, type Run } from './evaluate';
import { assume, below, DATA, EACH, innerScope, type Scope, type Value } from './scope';
import type { Branch, Node, ParsedTemplate } from './syntax';

interface Walk extends Run {
  /** The named templates that are called with the data, and those that are called with anything else. */
  calls: { withData: Set<string>; other: Set<string> };
}

/** Whether nothing after it in its block runs. */
function leaves(node: Node): boolean {
  if (node.type !== 'action') return node.type === 'jump';
  return node.pipeline.commands.some(([{ term }]) => term.type === 'function' && term.name === 'fail');
}

function walkBranch({ type, pipeline, body, otherwise }: Branch, outer: Scope, walk: Walk): void {
  const scope = innerScope(outer);
  const value = evaluate(pipeline, scope, walk);
  const isConditional = outer.isConditional || value.truth === undefined;
  const item = type === 'range' ? (below(value, [EACH]) ?? walk.unknown()) : value;
  const dot = type === 'if' ? scope.dot : { ...item, isDirect: false };

  const taken = assume(innerScope(scope, { dot, isConditional }), value.ifTrue);
  if (type === 'range') bind(pipeline, [item], assume(taken, [item]), walk);
  if (value.truth !== false) walkNodes(body, taken, walk);
  if (value.truth !== true)
    walkNodes(otherwise, assume(innerScope(scope, { isConditional }), value.ifFalse), walk);

  if (type !== 'range' && body.some(leaves)) assume(outer, value.ifFalse);
  if (otherwise.some(leaves)) assume(outer, value.ifTrue);
}

function walkNodes(nodes: Node[], scope: Scope, walk: Walk): void {
  for (const node of nodes) {
    if (node.type === 'action') {
      evaluate(node.pipeline, scope, walk);
    } else if (node.type === 'call') {
      const given = node.pipeline && evaluate(node.pipeline, scope, walk);
      walk.calls[given?.root === 0 && given.path.length === 0 ? 'withData' : 'other'].add(node.name);
    } else if (node.type !== 'jump') {
      walkBranch(node, scope, walk);
    }
    if (leaves(node)) return;
  }
}

function topScope(dot: Value, isConditional: boolean): Scope {
  return { outer: null, dot, variables: new Map([['$', dot]]), present: new Set(), isConditional };
}

/** Every read of a key that no guard protects. */
export function keyReads({ nodes, definitions }: ParsedTemplate): KeyRead[] {
  let roots = 0;
  const calls = { withData: new Set<string>(), other: new Set<string>() };
  const walk: Walk = { reads: [], mutates: false, unknown: () => ({ root: ++roots, path: [] }), calls };
  walkNodes(nodes, topScope(DATA, false), walk);
  // The sets grow as they are iterated, so each definition is walked at most twice, however it recurses.
  for (const name of calls.withData) walkNodes(definitions.get(name) ?? [], topScope(DATA, true), walk);
  for (const name of calls.other)
    walkNodes(definitions.get(name) ?? [], topScope(walk.unknown(), true), walk);
  // A template that writes to a map may add the very key.
  return walk.mutates ? walk.reads.map((read) => ({ ...read, isSure: false })) : walk.reads;
}
