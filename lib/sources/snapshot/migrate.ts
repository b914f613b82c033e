import { isObject } from '../../model/util/json';

// Users keep these files, so the names here are those of formats 1 and 2, and never change.

/** Format 3's name for each key that had another. */
const NEW_NAMES = new Map(
  Object.entries({
    rejections: 'validationErrors',
    demand: 'constraint',
    producers: 'managedBy',
    producerObjects: 'managingObjects',
    signs: 'versionEvidence',
    capzSign: 'capzEvidence',
    passedOver: 'unparsed',
  }),
);

/** These hold the user's own keys. */
const VERBATIM = new Set(['document', 'lines', 'labels', 'namespacePolicies', 'facts']);

function renamed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(renamed);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      NEW_NAMES.get(key) ?? key,
      VERBATIM.has(key) ? inner : renamed(inner),
    ]),
  );
}

/** Only the Template Operator's had `facts`, and ASO's details were part of `lifecycle`. */
function withOperator(resource: unknown): unknown {
  if (!isObject(resource)) return resource;
  const { facts, lifecycle } = resource;
  return { ...resource, operator: facts ? 'template-operator' : 'aso', details: facts ?? lifecycle };
}

/** The sources of a snapshot of format 1 or 2, in format 3. What is damaged stays so, for the schema to name. */
export function migrateSources(sources: unknown[]): unknown[] {
  return sources
    .map(renamed)
    .map((source) =>
      isObject(source) && Array.isArray(source.resources)
        ? { ...source, resources: source.resources.map(withOperator) }
        : source,
    );
}
