import { pickBy } from 'es-toolkit/object';
import { isEqual } from 'es-toolkit/predicate';
import type { Catalogue } from '../../../catalogue/catalogue';
import { secretShapeAt, type Kind } from '../../../catalogue/kind';
import { restsOnMask, type Replacement } from '../../../engine/replacement';
import { fieldErrors } from '../../../engine/validate/field-errors';
import { restsOnVariable } from '../../../engine/validate/unknown-values';
import type { Finding } from '../../../model/finding';
import { covers } from '../../../model/release';
import type { Resource, ValidationError } from '../../../model/resource';
import type { NewManifest } from '../../../model/ticket';
import { formatPath, valuesAt, type FieldPath } from '../../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { withRenamedFields } from '../fix/fields';
import { ANNOTATIONS } from '../keys';
import { secretNameOf } from './recreate/new-form';
import { yamlOf } from './yaml-lines';

/** Whoever copies the example must not lose these. */
const KEPT_ANNOTATIONS: string[] = [ANNOTATIONS.reconcilePolicy, ANNOTATIONS.credentialFrom];

export interface Form {
  version: string;
  /** The release that must accept it. */
  release: string;
  /** What a move cannot take along, even if that release has a place for it. */
  lostFields: string[];
  /** The field that it is about. A move has none. */
  path?: string;
}

/** A new azureName would be a new, empty resource. */
function isMendable({ problem, path }: ValidationError): boolean {
  const isOfField = ['unknown-field', 'type', 'required', 'limit'].includes(problem);
  return isOfField && path[0] === 'spec' && path[1] !== 'azureName';
}

/** The error that a finding is about, where a new manifest can mend it. */
export function mendableError(
  { validationErrors }: Resource,
  { path }: Finding,
): ValidationError | undefined {
  return validationErrors.find((error) => isMendable(error) && formatPath(error.path) === path);
}

export function formOfFix({ version, path }: ValidationError, { release }: Finding, today: string): Form {
  return { version, release: release ?? today, lostFields: [], path: formatPath(path) };
}

export function formOfMove({ version, window, lostFields }: Replacement, today: string): Form {
  return { version: version.name, release: window.before ?? today, lostFields };
}

/** It names the Secret that the plan creates. */
function secretReference(
  { problem, path, constraint }: ValidationError,
  resource: Resource,
  kind: Kind,
): object | null {
  const shape = problem === 'type' && constraint.includes('Secret') && secretShapeAt(kind, path);
  return shape ? { name: secretNameOf(resource, path), ...(shape === 'key' && { key: path.at(-1) }) } : null;
}

function metadataOf({ name, namespace, document }: Resource): JsonObject {
  const annotations = pickBy(asObject(asObject(document.metadata).annotations), (_, key) =>
    KEPT_ANNOTATIONS.includes(String(key)),
  );
  return {
    name,
    ...(namespace !== null && { namespace }),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
}

export function newManifestOf(
  resource: Resource,
  { version, release, lostFields }: Form,
  catalogue: Catalogue,
): NewManifest | null {
  const kind = catalogue.kind(resource);
  const api = kind?.versions.get(version);
  if (!kind || !api) return null;
  // These were found before masking, so they hold for masked values too.
  const known = resource.validationErrors.filter((error) => isMendable(error) && covers(error, release));
  const renamed = known
    .filter(({ problem, acceptedBefore }) => problem === 'unknown-field' && acceptedBefore)
    .reduce(
      (document, error) => withRenamedFields({ ...resource, document }, error, catalogue),
      resource.document,
    );
  const manifest = {
    apiVersion: `${resource.group}/${version}`,
    kind: resource.kind,
    metadata: metadataOf(resource),
    // Not `structuredClone`, after which equal parts would still be one object.
    spec: JSON.parse(JSON.stringify(asObject(renamed.spec))) as JsonObject,
  };
  const found = fieldErrors(manifest, kind, api, 'manifest').filter(
    (error) =>
      isMendable(error) &&
      (covers(error, release) || lostFields.includes(formatPath(error.path))) &&
      !restsOnMask(error, manifest.spec) &&
      !restsOnVariable(error, manifest) &&
      // A patch names only what it changes.
      !(resource.patch && error.problem === 'required'),
  );
  const errors = [...known, ...found];

  const toFillIn = new Set<string>();
  for (const error of errors) {
    const { problem, path, constraint } = error;
    const key = String(path.at(-1));
    for (const parent of valuesAt(manifest, path.slice(0, -1)) as JsonObject[]) {
      if (typeof parent !== 'object' || parent === null) continue;
      const reference = secretReference(error, resource, kind);
      if (problem === 'unknown-field') delete parent[key];
      else parent[key] = reference ?? `<${problem === 'required' ? 'what Azure has today' : constraint}>`;
      if (problem !== 'unknown-field' && !reference) toFillIn.add(formatPath(path));
    }
  }
  const paths = errors.map(({ path }) => formatPath(path));
  const changed = new Set(version === resource.version?.version ? paths : ['apiVersion', ...paths]);
  return { manifest, changed: [...changed], toFillIn: [...toFillIn] };
}

/** The paths at which `after` has something new, and those that it has lost. */
function differences(before: unknown, after: unknown, path: FieldPath): [FieldPath, unknown][] {
  if (isEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after))
    return after.flatMap((item, index) => differences(before[index], item, [...path, index]));
  if (!isObject(before) || !isObject(after)) return [[path, after]];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    differences(before[key], after[key], [...path, key]),
  );
}

/** Only what one change touches, as lines of YAML. Empty where it only takes out the field that it is about. */
export function newFormLines(resource: Resource, form: Form, catalogue: Catalogue): string[] {
  const isMove = form.path === undefined;
  const isOwn = ({ path }: ValidationError): boolean => formatPath(path) === form.path;
  // The changes that are due earlier have steps of their own.
  const own = { ...resource, validationErrors: resource.validationErrors.filter(isOwn) };
  const made = newManifestOf(own, form, catalogue);
  if (!made) return [];
  const earlier = new Set(
    resource.validationErrors.filter((error) => !isOwn(error)).map(({ path }) => formatPath(path)),
  );
  const changes = differences(resource.document.spec ?? {}, made.manifest.spec, ['spec']).filter(
    ([path]) => !earlier.has(formatPath(path)) || form.lostFields.includes(formatPath(path)),
  );
  const set = changes.filter(([, value]) => value !== undefined);
  if (!isMove && set.length === 0) return [];
  return [
    ...(isMove ? [`apiVersion: ${String(made.manifest.apiVersion)}`] : []),
    ...yamlOf(set),
    ...changes.filter(([, value]) => value === undefined).map(([path]) => `# without ${formatPath(path)}`),
  ];
}
