import type { Schema, Violation } from '../../model/schema';
import type { FieldPath } from '../../model/util/field-path';
import { asList, asObject, asText, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const MAX_BYTES_PER_UNIT = 3;

const TEXT: Schema = { type: 'string' };
const TIME: Schema = { type: 'string', format: 'date-time' };
const INTEGER: Schema = { type: 'integer' };
const FLAG: Schema = { type: 'boolean' };
const TEXT_MAP: Schema = { type: 'object', values: TEXT };
const OWNER_FIELDS = { apiVersion: TEXT, kind: TEXT, name: TEXT, uid: TEXT };

/** The shape of ObjectMeta. No CRD spells it out. */
export const METADATA: Schema = {
  type: 'object',
  fields: {
    annotations: TEXT_MAP,
    creationTimestamp: TIME,
    deletionGracePeriodSeconds: INTEGER,
    deletionTimestamp: TIME,
    finalizers: { type: 'array', items: TEXT },
    generateName: TEXT,
    generation: INTEGER,
    labels: TEXT_MAP,
    managedFields: { type: 'array', items: {} },
    name: TEXT,
    namespace: TEXT,
    ownerReferences: {
      type: 'array',
      items: {
        type: 'object',
        fields: { ...OWNER_FIELDS, blockOwnerDeletion: FLAG, controller: FLAG },
      },
    },
    resourceVersion: TEXT,
    selfLink: TEXT,
    uid: TEXT,
  },
};

const ENDS = 'and start and end with a letter or digit';
const NAME = `must be at most 253 lowercase letters, digits, '-' or '.', ${ENDS}`;
const NAMESPACE = `must be at most 63 lowercase letters, digits or '-', ${ENDS}`;
const LABEL_VALUE = `must be at most 63 letters, digits, '-', '_' or '.', ${ENDS}`;
const QUALIFIED = `a name of at most 63 letters, digits, '-', '_' or '.', with an optional prefix such as example.com/`;

function isDnsLabel(text: string): boolean {
  return text.length <= 63 && /^[a-z\d]([a-z\d-]*[a-z\d])?$/.test(text);
}

function isDnsSubdomain(text: string): boolean {
  return text.length <= 253 && /^[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/.test(text);
}

function isLabelValue(text: string): boolean {
  return text.length <= 63 && /^[a-z\d]([\w.-]*[a-z\d])?$/i.test(text);
}

function isQualifiedName(text: string): boolean {
  const slash = text.indexOf('/');
  return (slash < 0 || isDnsSubdomain(text.slice(0, slash))) && isLabelValue(text.slice(slash + 1));
}

/** The server appends letters, so a prefix may end in a dash. */
function isNamePrefix(text: string): boolean {
  return isDnsSubdomain(text.replace(/.-$/, 'a'));
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

function areTooLarge(annotations: JsonObject): boolean {
  let text = '';
  for (const key of Object.keys(annotations)) text += key + (asText(annotations[key]) ?? '');
  return (
    text.length * MAX_BYTES_PER_UNIT > MAX_ANNOTATION_BYTES &&
    new TextEncoder().encode(text).length > MAX_ANNOTATION_BYTES
  );
}

/** What the API server asks of metadata beyond its shape. An embedded resource needs no name, and may have nearly any. */
export function metadataViolations(metadata: JsonObject, at: FieldPath, isEmbedded: boolean): Violation[] {
  const found: Violation[] = [];
  function report(problem: Violation['problem'], constraint: string, ...path: FieldPath): void {
    found.push({ problem, path: [...at, ...path], constraint });
  }
  function fails(value: unknown, test: (text: string) => boolean): boolean {
    return typeof value === 'string' && !test(value) && !isVariable(value);
  }

  const { name, generateName, namespace } = metadata;
  if (!isEmbedded) {
    if (isBlank(name) && isBlank(generateName)) report('required', 'is required', 'name');
    if (name && fails(name, isDnsSubdomain)) report('limit', NAME, 'name');
    if (generateName && fails(generateName, isNamePrefix)) report('limit', NAME, 'generateName');
  } else if (fails(name, (text) => !/^\.\.?$|[/%]/.test(text))) {
    report('limit', "must not be '.' or '..', or contain '/' or '%'", 'name');
  }
  if (namespace && fails(namespace, isDnsLabel)) report('limit', NAMESPACE, 'namespace');

  const labels = asObject(metadata.labels);
  for (const key of Object.keys(labels)) {
    const value = labels[key];
    if (fails(key, isQualifiedName)) report('limit', `must have as its key ${QUALIFIED}`, 'labels', key);
    else if (value && fails(value, isLabelValue)) report('limit', LABEL_VALUE, 'labels', key);
  }
  const annotations = asObject(metadata.annotations);
  for (const key of Object.keys(annotations)) {
    if (fails(key, (text) => isQualifiedName(text.toLowerCase())))
      report('limit', `must have as its key ${QUALIFIED}`, 'annotations', key);
  }
  if (areTooLarge(annotations)) report('limit', 'must be at most 256 KiB in all', 'annotations');

  const finalizers = asList(metadata.finalizers);
  finalizers.forEach((finalizer, index) => {
    if (fails(finalizer, isQualifiedName)) report('limit', `must be ${QUALIFIED}`, 'finalizers', index);
  });
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion'))
    report('limit', 'must not have both orphan and foregroundDeletion', 'finalizers');

  const owners = asList(metadata.ownerReferences);
  if (owners.length === 0) return found;
  owners.forEach((owner, index) => {
    for (const field of Object.keys(OWNER_FIELDS))
      if (isBlank(asObject(owner)[field])) report('required', 'is required', 'ownerReferences', index, field);
    if (fails(asObject(owner).apiVersion || undefined, (text) => /^([^/]*\/)?[^/]+$/.test(text)))
      report('limit', 'must name a version', 'ownerReferences', index, 'apiVersion');
  });
  const controllers = owners.map(asObject).filter(({ controller }) => controller === true);
  // The server drops an entry that repeats another.
  if (new Set(controllers.map(({ uid }) => uid)).size > 1)
    report('limit', 'must have at most one controller', 'ownerReferences');
  return found;
}
