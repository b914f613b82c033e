import type { History } from '../release';
import type { Schema, SecretFields } from '../schema';
import { memoize, once, remember } from '../util/collections';
import { EACH_ITEM, formatPath, type FieldPattern } from '../util/field-path';
import type { JsonObject } from '../util/json';
import { isSecretKey } from './credentials';
import { maskMessage } from './mask-message';
import { maskText } from './mask-text';
import { maskerOfField, METADATA_MASKERS } from './safe-fields';
import { hide, maskArmId, maskName, maskQuantity, maskTag, type Masker } from './shapes';

/** What masking needs to know of a kind. */
export interface KindSchemas {
  versions: ReadonlyMap<string, { specHistory: () => History<Schema> }>;
  secretFields: () => SecretFields;
}

/** What is known of one place in an object, and so what may be shown there. */
export interface Place {
  mask: Masker;
  /** Whether a schema has a number there. */
  isNumeric: boolean;
  /** Whether its keys are the author's own, and its values anything. */
  isFreeForm: boolean;
  fields: () => ReadonlyMap<string, Place>;
  /** Under any other key. */
  other: (key: string) => Place;
  item: () => Place;
}

const NO_FIELDS: ReadonlyMap<string, Place> = new Map();
const REFERENCE_KEY = /(?:^r|R)eferences?$|FromConfig$/;

const FREE_FORM: Place = {
  mask: hide,
  isNumeric: false,
  isFreeForm: true,
  fields: () => NO_FIELDS,
  other: () => FREE_FORM,
  item: () => FREE_FORM,
};

/** No schema has it. ASO's references look the same in every release and kind, so they still show. */
const UNKNOWN: Place = {
  ...FREE_FORM,
  isFreeForm: false,
  other: (key) => (REFERENCE_KEY.test(key) ? REFERENCE : UNKNOWN),
  item: () => UNKNOWN,
};

function scalar(mask: Masker): Place {
  return { ...UNKNOWN, mask };
}

/** One such object, or a list of them. */
function record(fields: Record<string, Place>): Place {
  const known = new Map(Object.entries(fields));
  const place: Place = { ...UNKNOWN, fields: () => known, item: () => place };
  return place;
}

const NAME = scalar(maskName);
const ARM_ID = scalar(maskArmId);
const QUANTITY = scalar(maskQuantity);
const TAG = scalar(maskTag);
/** Ids, the tree and the plan's commands are made of these, whatever they look like. */
const IDENTITY = scalar(maskText);

const REFERENCE = record({ armId: ARM_ID, group: NAME, kind: NAME, name: NAME, key: NAME });
const SECRET_REFERENCES = { key: record({ name: NAME, key: NAME }), map: record({ name: NAME }) };
// A company has few names of tags, and puts them on everything.
const TAG_NAMES_KEPT = 1000;
const TAGS: Place = {
  ...UNKNOWN,
  other: memoize((key) => (isSecretKey(key) ? FREE_FORM : TAG), TAG_NAMES_KEPT),
};

const SAFE_METADATA = new Map([...METADATA_MASKERS].map(([key, mask]) => [key, scalar(mask)]));
const LABELS: Place = { ...UNKNOWN, fields: () => SAFE_METADATA, other: () => FREE_FORM };

export const METADATA = record({
  name: IDENTITY,
  namespace: IDENTITY,
  deletionTimestamp: QUANTITY,
  labels: LABELS,
  annotations: LABELS,
});

const STATUS = record({
  id: ARM_ID,
  conditions: record({
    type: NAME,
    status: NAME,
    severity: NAME,
    reason: NAME,
    message: { ...UNKNOWN, mask: maskMessage },
    lastTransitionTime: QUANTITY,
    observedGeneration: QUANTITY,
  }),
});

/** These mean the same in every kind's spec, also in one that the catalogue lacks. */
const IN_EVERY_SPEC: Record<string, Place> = {
  azureName: IDENTITY,
  originalVersion: NAME,
  location: NAME,
  owner: record({ armId: IDENTITY, group: IDENTITY, kind: IDENTITY, name: IDENTITY }),
};

/** Every schema that a place has had, in any version and release. */
interface Site {
  schemas: Schema[];
  pattern: FieldPattern;
  secretFields: SecretFields;
}

function below(site: Site, segment: string, pick: (schema: Schema) => Schema | undefined): Site {
  const schemas = [...new Set(site.schemas.flatMap((schema) => pick(schema) ?? []))];
  return { ...site, schemas, pattern: [...site.pattern, segment] };
}

function fieldsAt(site: Site): Map<string, Place> {
  const names = new Set(site.schemas.flatMap(({ fields }) => Object.keys(fields ?? {})));
  const parent = site.pattern.findLast((segment) => segment !== EACH_ITEM) ?? '';
  // Beside a name, a key is one of a Secret or a ConfigMap.
  const isReference =
    names.has('name') && [...names].every((name) => /^(name|key|value|labels|annotations)$/.test(name));
  return new Map(
    [...names].map((name) => [
      name,
      placeAt(
        below(site, name, ({ fields }) => (fields && Object.hasOwn(fields, name) ? fields[name] : undefined)),
        isReference && name === 'key' ? maskName : maskerOfField(parent, name),
      ),
    ]),
  );
}

function placeAt(site: Site, byName?: Masker): Place {
  const { schemas, pattern, secretFields } = site;
  const secret = secretFields.get(formatPath(pattern));
  if (secret) return { ...FREE_FORM, fields: SECRET_REFERENCES[secret].fields };
  if (schemas.length === 0) return UNKNOWN;
  const isMap = schemas.some(({ values }) => values);
  if (isMap && pattern.at(-1) === 'tags') return TAGS;

  const has = (type: Schema['type']): boolean => schemas.some((schema) => schema.type === type);
  const allowed = new Set(schemas.flatMap((schema) => schema.enum ?? []));
  const mask = (has('string') && (byName ?? (allowed.size > 0 && maskName))) || hide;
  const isFreeForm = isMap || has(undefined);
  const values = once(() => placeAt(below(site, '*', (schema) => schema.values)));
  return {
    mask: allowed.size > 0 ? (text) => (allowed.has(text) ? text : mask(text)) : mask,
    isNumeric: has('integer') || has('number') || schemas.some(({ intOrString }) => intOrString),
    isFreeForm,
    fields: once(() => fieldsAt(site)),
    other: isMap ? values : isFreeForm ? FREE_FORM.other : UNKNOWN.other,
    item: has(undefined)
      ? FREE_FORM.item
      : once(() =>
          placeAt(
            below(site, EACH_ITEM, ({ items }) => items),
            byName,
          ),
        ),
  };
}

function objectWith(specFields: Iterable<[string, Place]>): Place {
  const spec = record({ ...Object.fromEntries(specFields), ...IN_EVERY_SPEC });
  return record({ apiVersion: IDENTITY, kind: IDENTITY, metadata: METADATA, spec, status: STATUS });
}

const OF_UNKNOWN_KIND = objectWith(Object.entries({ tags: TAGS, sku: record({ name: NAME, tier: NAME }) }));

const ofKind = remember((kind: KindSchemas) => {
  const histories = [...kind.versions.values()].flatMap((version) => version.specHistory());
  const schemas = [...new Set(histories.map(([, schema]) => schema))];
  return objectWith(fieldsAt({ schemas, pattern: ['spec'], secretFields: kind.secretFields() }));
});

export function rootOf(kind: KindSchemas | undefined): Place {
  return kind ? ofKind(kind) : OF_UNKNOWN_KIND;
}

/** Where one version has a map and another has fields, any key beyond those fields shows that this is the map. */
export function fieldsOf(holder: JsonObject, place: Place): ReadonlyMap<string, Place> {
  const fields = place.fields();
  return place.isFreeForm && !Object.keys(holder).every((key) => fields.has(key)) ? NO_FIELDS : fields;
}
