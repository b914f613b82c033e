import fc from 'fast-check';
import type { Schema } from '../../lib/model/schema';
import { catalogue, type Manifest } from './fixtures';

/** Every planted string holds this, so that one search finds any of them. */
export const PLANTED = 'zqj';

// Kept apart from the product's list of what is safe, so that each checks the other.
const FREE_TEXT =
  /description|displayName|comment|message$|note|title|text|body|content$|data$|payload|script$|command|args|arguments|query$|expression|condition$|template|json|fragment|webtest|password$|secret$|token$|string$|cert$|certificate$|header$|headers$|parameters?$|email|phone|path$|.value$|values$/i;

/** An object of each version that has a place of its own, with something planted in every string of its spec. */
export function plantedObjects(seed: number): Manifest[] {
  const words = fc.sample(fc.stringMatching(/^[a-z]{3,8}$/), { seed, numRuns: 997 });
  const keys = fc.sample(fc.stringMatching(/^([A-Z][a-z]\d){8}$/), { seed, numRuns: 991 });
  let drawn = 0;
  const key = () => [words[(drawn += 1) % words.length], 'name', 'location', 'version'][drawn % 4];
  /** No shape gives this one away. */
  const word = () => `${PLANTED}${words[(drawn += 1) % words.length]}`;
  const credential = () => `${PLANTED}${keys[(drawn += 1) % keys.length]}`;
  const anything = () => ({ [key()]: word(), nested: [{ [key()]: word() }] });

  function fill(schema: Schema, path: string[], places: Set<string>): unknown {
    places.add(`${path.join('.')} ${schema.type}`);
    const name = path.at(-1)!;
    if (schema.enum) return schema.enum[0];
    if (schema.items) return [fill(schema.items, path, places)];
    if (schema.values) {
      const value = name === 'tags' ? credential() : fill(schema.values, [...path, 'any value'], places);
      return { [key()]: value, more: value };
    }
    if (schema.type === 'object') {
      const fields = Object.entries(schema.fields ?? {});
      return Object.fromEntries(
        fields.map(([field, child]) => [field, fill(child, [...path, field], places)]),
      );
    }
    if (schema.type === 'string') return FREE_TEXT.test(name) ? word() : credential();
    return schema.type === undefined ? anything() : schema.type === 'boolean' ? true : 1;
  }

  return catalogue.kinds.flatMap(({ group, kind, versions }) => {
    const places = new Set<string>();
    return [...versions.values()]
      .filter(({ name }) => !name.endsWith('storage'))
      .reverse()
      .flatMap(({ name, specHistory }) =>
        specHistory().flatMap(([, schema], index) => {
          const known = places.size;
          const spec = fill(schema, ['spec'], places) as object;
          if (places.size === known) return [];
          const conditions = [{ type: 'Ready', status: 'False', message: `'${word()}' is refused` }];
          return {
            apiVersion: `${group}/${name}`,
            kind,
            metadata: {
              name: `${name}-${index}`,
              namespace: 'default',
              labels: { [key()]: word() },
              annotations: { [key()]: word() },
            },
            // These two are what the object is known by.
            spec: { ...spec, azureName: 'a', owner: { name: 'rg' }, unheardOf: anything() },
            status: { conditions, [key()]: word() },
          };
        }),
      );
  });
}
