import { LIMIT_NAMES, type Schema, type SchemaType } from '../../model/schema';
import { stableId } from '../../model/stable-id';
import { compareText } from '../../model/util/collections';
import { asList, asObject, isObject, type JsonObject } from '../../model/util/json';
import { testOfFormat } from '../string-formats';

const INT_OR_STRING = 'x-kubernetes-int-or-string';
const EMBEDDED_RESOURCE = 'x-kubernetes-embedded-resource';
const PRESERVE_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
const LIST_TYPE = 'x-kubernetes-list-type';
const LIST_MAP_KEYS = 'x-kubernetes-list-map-keys';

const KNOWN_KEYWORDS = new Set([
  ...LIMIT_NAMES,
  ...['type', 'nullable', 'default', 'required', 'properties', 'items', 'additionalProperties'],
  ...[INT_OR_STRING, EMBEDDED_RESOURCE, PRESERVE_UNKNOWN, LIST_TYPE, LIST_MAP_KEYS],
  // These refuse nothing.
  ...['description', 'title', 'example', 'externalDocs', 'x-kubernetes-map-type'],
]);

// How generators spell int-or-string out beside the extension.
const EITHER_TYPE = '[{"type":"integer"},{"type":"string"}]';
const SPELT_OUT = [EITHER_TYPE, `[{"anyOf":${EITHER_TYPE}}]`];

const TYPE_FIELDS: Record<string, Schema> = {
  apiVersion: { type: 'string', minLength: 1, pattern: '^[^/]*/?[^/]*$' },
  kind: { type: 'string', maxLength: 63, pattern: '(?i)^[a-z]([a-z0-9-]*[a-z0-9])?$' },
};

function sorted(object: JsonObject): [string, unknown][] {
  return Object.entries(object).sort(([left], [right]) => compareText(left, right));
}

/** The same whatever the order of keys, and however a rule's message is worded. */
function digestOf(value: unknown): string {
  const isProse = ([key, text]: [string, unknown]): boolean =>
    typeof text === 'string' && /^(message|messageExpression|description)$/.test(key);
  const text = JSON.stringify(value, (_, part: unknown) =>
    isObject(part) ? Object.fromEntries(sorted(part).filter((entry) => !isProse(entry))) : part,
  );
  return `sha256:${stableId(text)}`;
}

function isKnown(keyword: string, source: JsonObject): boolean {
  if (keyword === 'enum') return !asList(source.enum).some((value) => value && typeof value === 'object');
  // Whether these are checked depends on the version of Kubernetes.
  if (keyword === 'format') return !String(source.format).startsWith('k8s-');
  if (KNOWN_KEYWORDS.has(keyword)) return true;
  return source[INT_OR_STRING] === true && SPELT_OUT.includes(JSON.stringify(source[keyword]));
}

function limitOf(name: (typeof LIMIT_NAMES)[number], source: JsonObject): unknown {
  if (name === 'uniqueItems') return source.uniqueItems === true || source[LIST_TYPE] === 'set';
  if (name === 'listMapKeys') return source[LIST_TYPE] === 'map' && asList(source[LIST_MAP_KEYS]).toSorted();
  if (name === 'format' && !testOfFormat(String(source.format))) return undefined;
  return isKnown(name, source) ? source[name] : undefined;
}

/** Keeps every keyword that bears on what is valid, in a fixed order, and leaves the prose behind. */
export function toSchema(openApi: unknown): Schema {
  const source = asObject(openApi);
  const schema: Schema = source.type ? { type: source.type as SchemaType } : {};
  for (const name of LIMIT_NAMES) {
    const limit = limitOf(name, source) ?? false;
    if (limit !== false) Object.assign(schema, { [name]: limit });
  }
  if (source[INT_OR_STRING]) schema.intOrString = true;
  if (source.nullable) schema.nullable = true;
  if (source.default !== undefined && source.default !== null) schema.default = source.default;
  const unknown = Object.keys(source).filter((keyword) => !isKnown(keyword, source));
  if (unknown.length > 0)
    schema.unchecked = Object.fromEntries(unknown.sort().map((name) => [name, digestOf(source[name])]));

  if (Array.isArray(source.required)) schema.required = source.required.map(String).sort();
  if (isObject(source.properties))
    schema.fields = Object.fromEntries(
      sorted(source.properties).map(([name, field]) => [name, toSchema(field)]),
    );
  if (source.items) schema.items = toSchema(source.items);
  if (source.additionalProperties || (source[PRESERVE_UNKNOWN] && (schema.type ?? schema.fields)))
    schema.values = toSchema(source.additionalProperties);
  return source[EMBEDDED_RESOURCE] ? asEmbedded(schema) : schema;
}

/** A CRD can only add limits to metadata, whose fields the server knows by itself. */
function openMetadata({ fields }: Schema): Schema {
  return fields?.metadata?.fields ? { ...fields.metadata, values: {} } : {};
}

function asEmbedded(schema: Schema): Schema {
  return {
    ...schema,
    embeddedResource: true,
    required: [...new Set(['apiVersion', 'kind', ...(schema.required ?? [])])].sort(),
    fields: { ...schema.fields, ...TYPE_FIELDS, metadata: openMetadata(schema) },
  };
}

/** The spec of a version, with what its CRD asks of the rest of the object. */
export function toSpecSchema(openApi: JsonObject): Schema {
  const { spec, ...beside } = asObject(openApi.properties);
  const others = Object.entries(beside).filter(
    ([name, field]) =>
      !['apiVersion', 'kind', 'status'].includes(name) && (name !== 'metadata' || asObject(field).properties),
  );
  const root = toSchema({
    ...openApi,
    type: undefined,
    properties: others.length > 0 && Object.fromEntries(others),
  });
  if (root.fields?.metadata) root.fields.metadata = openMetadata(root);
  if (openApi[PRESERVE_UNKNOWN]) root.values = {};
  return Object.keys(root).length > 0 ? { ...toSchema(spec), root } : toSchema(spec);
}
