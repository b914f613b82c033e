import type { Drift } from '../../catalogue/drift';
import { valueAtRelease, type ApiVersion, type Kind } from '../../catalogue/kind';
import { diffSchemas, type SchemaChange } from '../../catalogue/schema-diff';
import { specHistoryOf, type DatedChange } from '../../catalogue/spec-history';
import { MASK } from '../../model/masking/mask-text';
import { isStored } from '../../model/predicates';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { schemaAt } from '../../model/schema';
import { toPattern, valuesAt, type FieldPath } from '../../model/util/field-path';
import { asObject, isObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';

/** A resource of a snapshot, at a version that both catalogues know. */
export interface Kept {
  resource: Resource;
  kind: Kind;
  version: ApiVersion;
  drift: Drift;
  /** What the cluster ran, where that is known. */
  installed: string | null;
  /** A patch, what one patches, an embedded object or a template: something else completes it. */
  isPartial: boolean;
}

function prefixesOf(path: FieldPath): FieldPath[] {
  return path.map((_, index) => path.slice(0, index + 1));
}

/** A mask keeps a value's type, and nothing that a limit asks about. A masked number reads 0. */
function isMasked(value: unknown): boolean {
  return value === 0 || (typeof value === 'string' && value.includes(MASK));
}

export function isMaskedAt({ document }: Resource, path: FieldPath): boolean {
  // Masked entries all look alike, which a list of distinct ones would refuse.
  return valuesAt(document, path).some(
    (value) => isMasked(value) || (Array.isArray(value) && JSON.stringify(value).includes(MASK)),
  );
}

/** A variable in a file may turn into anything, a whole object included. */
function isVariableAt(resource: Resource, path: FieldPath): boolean {
  if (isStored(resource)) return false;
  // ASO fills the name in Azure from the object's own.
  if (path.at(-1) === 'azureName' && isVariable(resource.name)) return true;
  return prefixesOf(path)
    .flatMap((prefix) => valuesAt(resource.document, prefix))
    .some((value) => isVariable(value) || Object.keys(asObject(value)).some(isVariable));
}

/** A live object was kept in the shape of its written version, without what did not fit that. */
function mayHaveBeenDropped({ resource, kind, version, drift, installed }: Kept, path: FieldPath): boolean {
  const absent = prefixesOf(path).find((prefix) => valuesAt(resource.document, prefix).length === 0);
  if (!absent || typeof absent.at(-1) === 'number' || !isStored(resource)) return false;
  // A dump may have been converted on its way out of the cluster.
  if (resource.location) return true;
  const pattern = toPattern(absent).slice(1);
  const wasKnown = specHistoryOf(kind, version).some(
    ([release, schema]) => isAfter(drift.since, release) && schemaAt(schema, pattern),
  );
  if (!wasKnown) return installed === null || !isAfter(drift.since, installed);

  // Where the storage version has no place for the field, it may have been stored under another name.
  const storedAs = installed
    ? [valueAtRelease(kind.storage, installed)]
    : kind.storage.map(([, name]) => name);
  return !storedAs.every((name) =>
    kind.versions
      .get(name ?? '')
      ?.specHistory()
      .some(([, schema]) => schemaAt(schema, pattern)),
  );
}

function isOpenInPartial({ document }: Resource, change: SchemaChange['change'], path: FieldPath): boolean {
  if (document.spec === undefined) return true;
  return valuesAt(document, change === 'required' ? path.slice(0, -1) : path).length > 0;
}

/** Whether the masked document cannot say how such a change at this place bears on the real object. */
export function isBlindTo(kept: Kept, change: SchemaChange['change'], path: FieldPath): boolean {
  const { resource, isPartial } = kept;
  return (
    (change === 'limited' && isMaskedAt(resource, path)) ||
    isVariableAt(resource, change === 'removed' ? path.slice(0, -1) : path) ||
    (isPartial && isOpenInPartial(resource, change, path)) ||
    mayHaveBeenDropped(kept, path)
  );
}

function hiddenPaths(value: unknown, path: FieldPath): FieldPath[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => hiddenPaths(item, [...path, index]));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, item]) => hiddenPaths(item, [...path, key]));
  return isMasked(value) || isVariable(value) ? [path] : [];
}

/** The changes at each masked or variable value. A diff of whole schemas looks into neither maps nor free-form fields. */
export function changesAtHiddenValues({ resource, kind, version }: Kept): DatedChange[] {
  const history = specHistoryOf(kind, version);
  return hiddenPaths(resource.document.spec, []).flatMap((path) => {
    const pattern = toPattern(path);
    const schemas = history.map(([, schema]) => schemaAt(schema, pattern));
    return history.slice(1).flatMap(([release], index) => {
      const [before = {}, after] = [schemas[index], schemas[index + 1]];
      if (!after) return [];
      // A value that was free-form is validated for its type, and may have gained a limit too.
      const changes = diffSchemas({ type: after.type, ...before }, after, ['spec', ...pattern]);
      return changes.map((change) => ({ ...change, release }));
    });
  });
}
