import type { Catalogue } from '../../../catalogue/catalogue';
import { valueAtRelease, type ApiVersion, type Kind } from '../../../catalogue/kind';
import { specHistoryOf } from '../../../catalogue/spec-history';
import { hadNoEffect, noteOnError } from '../../../engine/rules/support/notes';
import { fieldErrors } from '../../../engine/validate/field-errors';
import { restsOnVariable } from '../../../engine/validate/unknown-values';
import { validate } from '../../../engine/validate/validate';
import { compareReleases, covers } from '../../../model/release';
import type { ValidationError, Resource } from '../../../model/resource';
import { schemaAt, type Schema } from '../../../model/schema';
import { formatPath, toPattern, valuesAt, type FieldPath } from '../../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { applyOperation, type FieldOperation } from './operations';

const INLINED_KEY = 'properties';

interface ResourceContext {
  kind: Kind;
  version: ApiVersion;
  target: string;
  catalogue: Catalogue;
}

export interface FieldFix {
  /** Of the field that the target lacks. */
  path: FieldPath;
  operations: FieldOperation[];
  /** The first release that knows its new name. Null where it is dropped. */
  since: string | null;
}

export interface FieldFixes {
  fixes: FieldFix[];
  /** Why a field that has a new name was left. */
  obstacles: string[];
}

function objectAt(object: JsonObject, path: FieldPath): JsonObject {
  return asObject(valuesAt(object, path)[0]);
}

/** The new field's schema shows what sort of rename it is. */
function renaming(
  holder: JsonObject,
  parent: FieldPath,
  key: string,
  to: string,
  { fields = {} }: Schema,
): FieldOperation[] {
  const inside = [...parent, to];
  const value = holder[key];
  if (typeof value === 'string' && 'armId' in fields) {
    return [
      { type: 'nest', parent, keys: [key], under: to },
      { type: 'rename', parent: inside, key, to: 'armId' },
    ];
  }
  const gathersSiblings = key === INLINED_KEY || key in fields;
  const { [INLINED_KEY]: inlined } = gathersSiblings ? holder : asObject(value);
  const first: FieldOperation = gathersSiblings
    ? { type: 'nest', parent, keys: Object.keys(holder), under: to }
    : { type: 'rename', parent, key, to };
  if (!isObject(inlined) || INLINED_KEY in fields) return [first];
  return [
    first,
    { type: Object.keys(inlined).length > 0 ? 'hoist' : 'drop', parent: inside, key: INLINED_KEY },
  ];
}

function rename(
  object: JsonObject,
  { path, from }: ValidationError,
  to: string,
  { kind, version }: ResourceContext,
): FieldOperation[] | string {
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  const holder = objectAt(object, parent);
  const newPath = [...parent, to];
  const spec = valueAtRelease(specHistoryOf(kind, version), from) ?? {};
  const schema = schemaAt(spec, toPattern(newPath).slice(1)) ?? {};
  if (to in holder)
    return `${formatPath(path)} is not renamed, because ${to} is set too: decide which value to keep.`;

  const operations = renaming(holder, parent, key, to, schema);
  const renamed = operations.reduce(applyOperation, object);
  const misfit = validate(objectAt(renamed, parent)[to] ?? {}, schema, newPath).find(
    (violation) => violation.problem !== 'required' && !restsOnVariable(violation, renamed),
  );
  return misfit
    ? `${formatPath(path)} is not renamed, because what it holds does not fit ${to}: give it the new form by hand.`
    : operations;
}

/** Renames and drops what the notes allow, of the fields that the target no longer has. */
export function fixFields(written: JsonObject, subject: ResourceContext): FieldFixes {
  const { kind, version, target, catalogue } = subject;
  const removals = fieldErrors(written, kind, version, 'manifest')
    .filter((error) => error.problem === 'unknown-field' && covers(error, target))
    .sort((left, right) => compareReleases(left.from, right.from));

  const result: FieldFixes = { fixes: [], obstacles: [] };
  let object = written;
  for (const removal of removals) {
    const [parent, key] = [removal.path.slice(0, -1), String(removal.path.at(-1))];
    // It may have moved along with a sibling.
    if (!(key in objectAt(object, parent))) continue;
    const note = noteOnError(catalogue, kind, removal);
    const renamedTo = note?.renamedTo;
    const dropped: FieldOperation[] = hadNoEffect(note) ? [{ type: 'drop', parent, key }] : [];
    const outcome = renamedTo ? rename(object, removal, renamedTo, subject) : dropped;
    if (typeof outcome === 'string') result.obstacles.push(outcome);
    else if (outcome.length > 0) {
      result.fixes.push({ path: removal.path, operations: outcome, since: renamedTo ? removal.from : null });
      object = outcome.reduce(applyOperation, object);
    }
  }
  return result;
}

export function withRenamedFields(
  resource: Resource,
  error: ValidationError,
  catalogue: Catalogue,
): JsonObject {
  const { document } = resource;
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(error.version);
  if (!kind || !version) return document;
  const { fixes } = fixFields(document, { kind, version, target: error.from, catalogue });
  return fixes.flatMap(({ operations }) => operations).reduce(applyOperation, document);
}
