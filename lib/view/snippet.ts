import { dump } from 'js-yaml';
import { secretShapeAt, type Kind } from '../catalogue/kind';
import type { OperatorContext } from '../engine/operator';
import { findReplacement } from '../engine/replacement';
import type { Finding } from '../model/finding';
import type { ValidationError, Resource } from '../model/resource';
import { formatPath, valuesAt, type FieldPath } from '../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../model/util/json';
import type { Snippet } from './types';

export function toYaml(value: unknown): string {
  return dump(value, { skipInvalid: true, noRefs: true, lineWidth: -1 });
}

/** The value at a path, inside nothing but the keys that lead to it. */
function skeleton([segment, ...rest]: FieldPath, value: unknown): unknown {
  if (segment === undefined) return value;
  const inner = skeleton(rest, value);
  return typeof segment === 'number' ? [inner] : { [segment]: inner };
}

function pair(parent: FieldPath, before: JsonObject, after: JsonObject): Snippet {
  // An empty mapping would read as advice to clear the parent.
  const show = (fields: JsonObject): string =>
    toYaml(skeleton(parent, fields)).replace(/ \{\}\n$/, ' # the other fields\n');
  return { before: show(before), after: show(after) };
}

function changedFields(own: unknown, other: unknown): JsonObject {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(asObject(other)[key]);
  return Object.fromEntries(Object.entries(asObject(own)).filter(differs));
}

/** Null where the field has a new name that `fix` cannot give it. */
function renamed(
  resource: Resource,
  error: ValidationError,
  { operator, catalogue }: OperatorContext,
): Snippet | null {
  const parent = error.path.slice(0, -1);
  const [before, after] = [resource.document, operator.withRenamedFields?.(resource, error, catalogue)].map(
    (object) => valuesAt(object, parent)[0],
  );
  const isRenamed = isObject(after) && !(String(error.path.at(-1)) in after);
  return isRenamed ? pair(parent, changedFields(before, after), changedFields(after, before)) : null;
}

function newValue({ problem, path, constraint }: ValidationError, kind: Kind): unknown {
  const shape = problem === 'type' ? secretShapeAt(kind, path) : undefined;
  if (shape && constraint.includes('Secret'))
    return { name: '<a Secret in this namespace>', ...(shape === 'key' && { key: '<its key>' }) };
  return problem === 'required' ? '<what Azure has today>' : `<${constraint}>`;
}

/** The part of the masked manifest that a finding is about, as it is and as the release wants it. */
export function snippetOf(finding: Finding, resource: Resource, context: OperatorContext): Snippet | null {
  const { catalogue, installed, target } = context;
  const kind = catalogue.kind(resource);
  const error = resource.validationErrors.find(
    ({ path, from }) => from === finding.release && formatPath(path) === finding.path,
  );
  // There is no form of a removed kind, and a new azureName would be a new, empty resource.
  if (!kind || !error || error.problem === 'kind' || finding.path === 'spec.azureName') return null;
  const { problem, path, version, from } = error;
  if (problem === 'version') {
    const move = { kind, from: version, spec: resource.document.spec, removedIn: from, installed, target };
    const to = findReplacement(move)?.version.name;
    const at = (name: string): JsonObject => ({
      apiVersion: `${resource.group}/${name}`,
      kind: resource.kind,
    });
    return to ? pair([], at(version), at(to)) : null;
  }
  if (finding.note?.renamedTo) return renamed(resource, error, context);

  const [value] = valuesAt(resource.document, path);
  if (value === undefined && problem !== 'required') return null;
  const wanted = newValue(error, kind);
  if (typeof path.at(-1) === 'number')
    return { before: toYaml(skeleton(path, value)), after: toYaml(skeleton(path, wanted)) };
  const key = String(path.at(-1));
  return pair(
    path.slice(0, -1),
    problem === 'required' ? {} : { [key]: value },
    problem === 'unknown-field' ? {} : { [key]: wanted },
  );
}
