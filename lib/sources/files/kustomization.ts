import type { FieldPath } from '../../model/util/field-path';
import { asList, asObject, asText, isObject, type JsonObject } from '../../model/util/json';
import { YamlError } from '../../model/yaml/error';
import { budgetFor } from '../../model/yaml/limits';
import { parseDocument } from '../../model/yaml/parse';
import type { Assignment, CheckedFile, PatchEntry, Pointer, Selector } from './found';

/** Kustomize's own, which Flux and Argo CD use too. */
export const PATCH_LISTS = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];

/** The keys under which a kustomization selects objects. */
export const SELECTOR_KEYS = new Set(['target', 'select', 'reject', 'source', 'fieldSpecs']);

const COPIED_FROM_ELSEWHERE = '${replacement}';

export function selectorOf({ group, version, kind, name }: JsonObject, line: number): Selector {
  return { group: asText(group), version: asText(version), kind: asText(kind), name: asText(name), line };
}

/** A position in a list is of no account to a schema. */
function toPath(segments: string[]): FieldPath {
  return segments.map((segment) => (/^(\d+|-|\*|\[.*=.*\])$/.test(segment) ? 0 : segment));
}

/** What a JSON patch sets, removes or tests. Anything else sets nothing. */
export function assignmentsOf(operations: unknown): Assignment[] {
  return asList(operations).flatMap((operation) => {
    const { op, path, value } = asObject(operation);
    if (typeof op !== 'string' || typeof path !== 'string') return [];
    const segments = path.split('/').slice(1);
    return {
      path: toPath(segments.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'))),
      value: op === 'add' || op === 'replace' ? value : undefined,
    };
  });
}

function patchEntryOf(entry: unknown, line: () => number): PatchEntry {
  if (typeof entry === 'string') return { target: null, file: entry, assignments: [] };
  const { target, path, patch } = asObject(entry);
  const inline =
    typeof patch === 'string'
      ? parseDocument({ text: patch, offset: 0 }, budgetFor(patch))
      : { value: patch };
  return {
    target: isObject(target) ? selectorOf(target, line()) : null,
    file: asText(path),
    assignments: inline instanceof YamlError ? [] : assignmentsOf(inline.value),
  };
}

function replacementEntries(replacement: unknown, line: () => number): PatchEntry[] {
  return asList(asObject(replacement).targets)
    .map(asObject)
    .map(({ select, fieldPaths }) => ({
      target: selectorOf(asObject(select), line()),
      file: null,
      assignments: asList(fieldPaths).map((field) => ({
        path: toPath(asText(field)?.match(/\[[^[\]]*\]|[^.]+/g) ?? []),
        value: COPIED_FROM_ELSEWHERE,
      })),
    }));
}

/** The patches and replacements that a mapping lists, if it is a kustomization or holds one's fields. */
export function patchEntriesOf(holder: JsonObject, lineOf: (path: FieldPath) => number): PatchEntry[] {
  return [
    ...PATCH_LISTS.flatMap((key) =>
      asList(holder[key]).map((entry, index) => patchEntryOf(entry, () => lineOf([key, index]))),
    ),
    ...asList(holder.replacements).flatMap((entry, index) =>
      replacementEntries(entry, () => lineOf(['replacements', index])),
    ),
  ];
}

/** Every field that a JSON patch or a replacement names by its path. */
export function pointersOf(files: CheckedFile[]): Pointer[] {
  const byKey = new Map(files.map((file) => [file.real, file]));
  return files.flatMap((holder) =>
    holder.patchEntries.flatMap(({ target, file, assignments }) =>
      (byKey.get(file ?? '')?.assignments ?? assignments).flatMap(({ path }) =>
        target ? { target, path, file: holder.file } : [],
      ),
    ),
  );
}
