import { RE2JS } from 're2js';
import { operatorOf } from '../../model/operators';
import { isAboutAField } from '../../model/predicates';
import type { Resource } from '../../model/resource';
import { memoize, uniqueBy } from '../../model/util/collections';
import type { FieldPath } from '../../model/util/field-path';
import { asList, asObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { MAX_DEPTH } from '../../model/yaml/limits';
import type { Readers } from '../operator';
import { foundOnLine, type Assignment, type Selector } from './found';
import { BUILT_IN_KINDS } from './recognise';
import { toResource } from './resource';

const PLAIN_NAME = /^[\w.-]+$/;

interface JsonPatch {
  target: Selector;
  assignments: Assignment[];
  file: string;
  line: number;
}

const compile = memoize((pattern: string): RE2JS | null => {
  try {
    return RE2JS.compile(pattern);
  } catch {
    return null;
  }
});

/** Kustomize reads each part of a selector as a pattern. One that cannot be tried is taken to match. */
export function couldSelect(wanted: string | null, actual: string): boolean {
  if (wanted === null || wanted === actual) return true;
  if (PLAIN_NAME.test(wanted)) return false;
  return isVariable(wanted) || isVariable(actual) || (compile(wanted)?.matches(actual) ?? true);
}

/** A selector without a group may well mean Kubernetes' own Deployment, or another object of the same name. */
function isForNamesake({ group, kind }: Selector, patch: Resource): boolean {
  return (
    group === null &&
    (kind === null || BUILT_IN_KINDS.has(patch.kind)) &&
    patch.validationErrors.some(
      ({ problem, acceptedBefore }) => problem === 'unknown-field' && !acceptedBefore,
    )
  );
}

export function isByName({ name }: Selector): boolean {
  return name !== null && PLAIN_NAME.test(name);
}

function withValue(holder: unknown, [segment, ...rest]: FieldPath, value: unknown): unknown {
  if (segment === undefined) return value;
  if (typeof segment === 'number') return [...asList(holder), withValue(undefined, rest, value)];
  const object = asObject(holder);
  return {
    ...object,
    [segment]: withValue(Object.hasOwn(object, segment) ? object[segment] : undefined, rest, value),
  };
}

/** What a JSON patch sets, as a partial object at each version that it is applied to. */
export function checkJsonPatch(
  { target, assignments, file, line }: JsonPatch,
  candidates: Resource[],
  operators: Readers,
): Resource[] {
  const setsVersion = assignments.some(({ path }) => path[0] === 'apiVersion');
  const selected = candidates.filter(
    ({ group, kind, name, version }) =>
      couldSelect(target.group, group) &&
      couldSelect(target.kind, kind) &&
      couldSelect(target.name, name) &&
      couldSelect(target.version, version?.version ?? ''),
  );
  return uniqueBy(selected, ({ group, kind, version }) => `${group}/${version?.version}/${kind}`).flatMap(
    (base) => {
      const { group, kind, version } = base;
      const metadata = { name: target.name ?? '*' };
      const identity: JsonObject = { apiVersion: `${group}/${version?.version}`, kind, metadata };
      const value = assignments
        .filter(({ path }) => path.length <= MAX_DEPTH && (path[0] === 'spec' || path[0] === 'apiVersion'))
        .reduce((object, { path, value: set }) => asObject(withValue(object, path, set)), identity);
      const found = foundOnLine(value, line, operatorOf(base, operators));
      const patch = toResource({ ...found, form: 'whole', isPatch: true }, file);
      // Unless it sets one, the version is its base's to answer for.
      const validationErrors = patch.validationErrors.filter((error) => setsVersion || isAboutAField(error));
      return isForNamesake(target, patch) ? [] : { ...patch, validationErrors };
    },
  );
}
