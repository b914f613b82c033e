import { namedChildren, type Schema, type SecretReferenceShape } from '../../model/schema';
import { compareText } from '../../model/util/collections';
import { formatPath, type FieldPattern } from '../../model/util/field-path';

function isReferenceOf(schema: Schema, names: string): boolean {
  return Object.keys(schema.fields ?? {}).join() === names && schema.required?.join() === names;
}

/** The Secret references among all the specs that a kind has had. */
export function findSecretFields(specs: Schema[]): Record<string, SecretReferenceShape> {
  const found = new Map<string, SecretReferenceShape>();
  const freeFormMaps = new Set<string>();

  function visit(schema: Schema, pattern: FieldPattern): void {
    const path = formatPath(pattern);
    // ConfigMap inputs and export destinations have the same shape, and never held a secret.
    if (path.endsWith('FromConfig') || path === 'spec.operatorSpec') return;
    if (isReferenceOf(schema, 'key,name')) found.set(path, 'key');
    if (isReferenceOf(schema, 'name')) found.set(path, 'map');
    if (schema.values) freeFormMaps.add(path);
    for (const [name, child] of namedChildren(schema)) visit(child, [...pattern, name]);
  }
  for (const spec of specs) visit(spec, ['spec']);

  // `{name}` is also the shape of a SKU, so it takes more evidence.
  const isSecret = ([path, shape]: [string, SecretReferenceShape]): boolean =>
    shape === 'key' || freeFormMaps.has(path) || /(protected|secret)\w*$/i.test(path);
  return Object.fromEntries([...found].filter(isSecret).sort(([left], [right]) => compareText(left, right)));
}
