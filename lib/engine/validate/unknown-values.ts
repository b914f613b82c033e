import { secretShapeAt, type ApiVersion, type Kind } from '../../catalogue/kind';
import { changesOf, type DatedChange } from '../../catalogue/spec-history';
import type { ValidationError, Resource } from '../../model/resource';
import { formatPath, toPattern, valuesAt, type FieldPath } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';

/** Whether a violation could be gone once the variables are filled in. */
export function restsOnVariable(
  { problem, path }: Pick<ValidationError, 'problem' | 'path'>,
  object: JsonObject,
): boolean {
  if (problem === 'unknown-field') return isVariable(path.at(-1));
  if (problem === 'required')
    return Object.keys(asObject(valuesAt(object, path.slice(0, -1))[0])).some(isVariable);
  return isVariable(valuesAt(object, path)[0]);
}

/** Whatever its value, what had to be a string before is no Secret reference now. */
function becomesReference({ problem, acceptedBefore, path }: ValidationError, kind: Kind): boolean {
  return problem === 'type' && acceptedBefore && secretShapeAt(kind, path) !== undefined;
}

function hidesBehindVariable({ change, pattern }: DatedChange, object: JsonObject): boolean {
  // That a field is there, or is not, shows whatever its own value.
  const depth = change === 'removed' || change === 'required' ? pattern.length - 1 : pattern.length;
  const prefixes: FieldPath[] = Array.from({ length: depth }, (_, index) => pattern.slice(0, index + 1));
  return prefixes.some((prefix) => valuesAt(object, prefix).some(isVariable));
}

/** Takes back what rests on a variable, and names the changes that a variable leaves open. */
export function allowForVariables(
  validationErrors: ValidationError[],
  written: JsonObject,
  kind: Kind,
  version: ApiVersion,
): Pick<Resource, 'validationErrors' | 'unknownValues'> {
  const { field = '', nameOf } = kind.conventions?.defaultedName ?? {};
  const name = nameOf?.(written, kind);
  const object =
    isVariable(name) && !isVariable(written.spec)
      ? { ...written, spec: { ...asObject(written.spec), [field]: name } }
      : written;
  const kept = validationErrors.flatMap((error): ValidationError[] => {
    if (!restsOnVariable(error, object)) return [error];
    return becomesReference(error, kind) ? [{ ...error, doubt: 'variable' }] : [];
  });
  const hidden = changesOf(kind, version).filter((change) => hidesBehindVariable(change, object));
  if (hidden.length === 0) return { validationErrors: kept };
  const checked = new Set(kept.map(({ path, from }) => `${from} ${formatPath(toPattern(path))}`));
  const unknownValues = hidden
    .map(({ pattern, release }) => ({ path: formatPath(pattern), release }))
    .filter(({ path, release }) => !checked.has(`${release} ${path}`));
  return { validationErrors: kept, ...(unknownValues.length > 0 && { unknownValues }) };
}
