import { toPattern, type FieldPath } from '../../../model/util/field-path';
import { asObject, asText } from '../../../model/util/json';
import type { Found, Pointer } from '../../../sources/files/found';
import { couldSelect } from '../../../sources/files/json-patches';
import type { FieldOperation } from './operations';

function leadsInto({ path }: Pointer, field: FieldPath): boolean {
  const pattern = toPattern(path);
  return toPattern(field).every((segment, index) => pattern[index] === segment);
}

/** A JSON patch or replacement that names one of an object's fields, or something inside it. */
export function pointerInto(
  { value, host, place }: Found,
  fields: FieldPath[],
  pointers: Pointer[],
): Pointer | undefined {
  const { kind, metadata } = host ?? value;
  const way = host ? (place?.path ?? []) : [];
  return fields
    .map((field) => [...way, ...field])
    .map((field) =>
      pointers.find(
        (pointer) =>
          couldSelect(pointer.target.kind, asText(kind) ?? '') &&
          couldSelect(pointer.target.name, asText(asObject(metadata).name) ?? '') &&
          leadsInto(pointer, field),
      ),
    )
    .find(Boolean);
}

export function fieldsOf(operation: FieldOperation): FieldPath[] {
  return (operation.type === 'nest' ? operation.keys : [operation.key]).map((key) => [
    ...operation.parent,
    key,
  ]);
}

export function pointerObstacle({ file, target }: Pointer): string {
  return `${file}:${target.line} patches it by a path that might no longer fit. Change both by hand.`;
}
