import { diffSchemas } from '../../catalogue/schema-diff';
import { specHistoryOf, type DatedChange } from '../../catalogue/spec-history';
import { schemaAt } from '../../model/schema';
import { toPattern, type FieldPath } from '../../model/util/field-path';
import { isObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { isMasked, type Kept } from './blind-spots';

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
