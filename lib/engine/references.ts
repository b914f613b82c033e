import { secretShapeAt, type Kind } from '../catalogue/kind';
import type { GroupKind } from '../model/group-kind';
import { formatPath, type FieldPath } from '../model/util/field-path';
import { asText, isObject, type JsonObject } from '../model/util/json';

/** A field that names something that the resource needs, and that does not own it. */
export type FieldReference = { path: string } & ((GroupKind & { name: string }) | { armId: string });

const NOT_REFERENCES = ['owner', 'operatorSpec', 'tags'];

function referenceAt(value: JsonObject, path: FieldPath, kind: Kind | undefined): FieldReference | null {
  const [armId, group, kindName, name] = [value.armId, value.group, value.kind, value.name].map(asText);
  if (armId) return { path: formatPath(path), armId };
  if (!name) return null;
  if (group && kindName) return { path: formatPath(path), group, kind: kindName, name };
  const field = path.findLast((segment) => typeof segment === 'string');
  const isSecret = kind && secretShapeAt(kind, path);
  const holder = field?.endsWith('FromConfig') ? 'ConfigMap' : isSecret ? 'Secret' : null;
  return holder && { path: formatPath(path), group: '', kind: holder, name };
}

/** ASO's references are known by their shape, at any depth of the spec. */
export function referencesOf({ spec }: JsonObject, kind: Kind | undefined): FieldReference[] {
  function within(value: unknown, path: FieldPath): FieldReference[] {
    if (Array.isArray(value)) return value.flatMap((item, index) => within(item, [...path, index]));
    if (!isObject(value)) return [];
    const isSpec = path.length === 1;
    const own = isSpec ? null : referenceAt(value, path, kind);
    if (own) return [own];
    return Object.entries(value).flatMap(([key, child]) =>
      typeof child !== 'object' || (isSpec && NOT_REFERENCES.includes(key))
        ? []
        : within(child, [...path, key]),
    );
  }
  return within(spec, ['spec']);
}
