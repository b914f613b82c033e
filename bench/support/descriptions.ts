import { asObject, isObject, type JsonObject } from '../../lib/model/util/json';
import type { Crd } from '../../test/support/crds';

const FILLER = 'Words that stand for what the upstream CRD says about this field. ';
const OVERHEAD = ',"description":""'.length;

function fieldsIn(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return [];
  const fields = Object.values(asObject(schema.properties)).filter(isObject);
  return [...fields, ...[...fields, schema.items, schema.additionalProperties].flatMap(fieldsIn)];
}

/** For a bundle that was stripped of its descriptions: gives its fields filler, until it has this size as JSON. */
export function padWithDescriptions(crds: Crd[], bytes: number) {
  const bare = crds
    .flatMap(({ spec }) => spec.versions.map(({ schema }) => asObject(schema.openAPIV3Schema.properties)))
    .flatMap(({ spec, status }) => [spec, status].flatMap(fieldsIn))
    .filter(({ description }) => description === undefined);
  const length = Math.round((bytes - JSON.stringify(crds).length) / bare.length) - OVERHEAD;
  if (length > 0) for (const field of bare) field.description = ''.padEnd(length, FILLER);
}
