import { ASO_V1_GROUP, LAST_APPLIED } from '../../model/keys';
import type { FieldPath } from '../../model/util/field-path';
import { asText, isObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { contentOf, type Node } from '../../model/yaml/syntax';
import { otherOperatorOf, type OperatorReader, type Readers } from '../operator';
import { mentionsApi } from './api-names';
import { lineAtPath, nodeAt, type Content, type Document, type Found } from './found';
import { namespacePolicyOf } from './namespaces';
import { PATCH_LISTS } from './patches';
import {
  apiVersionKey,
  hasMalformedApiVersion,
  hasApiVersionKey,
  hasBody,
  namesApi,
  withBodyBeside,
} from './recognise';
import { referencesIn } from './references';

/** What lies around a value. */
export interface Surroundings extends Pick<Found, 'host' | 'isPatch'> {
  isEmbedded: boolean;
}

interface Walk {
  document: Document;
  operators: Readers;
  content: Content;
  onMalformed: (line: number, object: JsonObject) => void;
  /** For a string that looks like a manifest of the main operator's. */
  onText: (text: string, node: Node | undefined, line: number, around: Surroundings) => void;
}

function foundAt(
  value: JsonObject,
  operator: OperatorReader,
  path: FieldPath,
  around: Surroundings,
  document: Document,
): Found {
  return {
    value,
    operator,
    form: around.isEmbedded ? 'embedded' : 'whole',
    host: around.host,
    isPatch: around.isPatch,
    lineOf: (field, within) => lineAtPath(document, [...path, ...field], within),
    apiVersionOffset() {
      const node = nodeAt(document, [...path, 'apiVersion']) ?? nodeAt(document, [...path, 'api_version']);
      return document.offset === null || !node?.style ? null : document.offset + contentOf(node).start;
    },
    place: { document, path },
  };
}

function visitObject(value: JsonObject, path: FieldPath, around: Surroundings, walk: Walk): void {
  const { document, operators, content } = walk;
  const { apiVersion, kind, [apiVersionKey(value)]: written } = value;
  const lineOf = (field: FieldPath): number => lineAtPath(document, [...path, ...field]);
  const isOwnDocument = !around.isEmbedded && typeof apiVersion === 'string' && typeof kind === 'string';
  const [main] = operators;
  const isOurs = typeof written === 'string' && namesApi(written, main.catalogue);
  const isPlain = written === apiVersion && (hasBody(value) || !around.isEmbedded);
  const object = isOurs && (isPlain ? value : withBodyBeside(value));
  const other = !object && hasBody(value) && otherOperatorOf(asText(apiVersion) ?? '', operators);
  if (object) {
    if (isVariable(written) || isVariable(object.kind)) walk.onMalformed(lineOf([]), object);
    else content.objects.push(foundAt(object, main, path, around, document));
  } else if (other) {
    content.objects.push(foundAt(value, other, path, around, document));
  } else {
    const isWhole = hasBody(value) && (!around.isEmbedded || typeof apiVersion === 'string');
    if (isWhole && hasMalformedApiVersion(value, main.catalogue)) walk.onMalformed(lineOf([]), value);
    else if (isWhole && asText(apiVersion)?.startsWith(`${ASO_V1_GROUP}/`))
      content.asoV1Objects.push(lineOf([]));
    else if (isOwnDocument) content.foreignObjects += 1;
  }

  if (isOwnDocument) content.namespaces.push(...namespacePolicyOf(value, main));
  const pinned = isOwnDocument && main.catalogue.conventions.distribution?.ofDeployment(value);
  if (pinned)
    content.pins.push({
      operator: main.name,
      release: pinned.release,
      from: 'image',
      line: lineOf(pinned.path),
    });
}

function isPatchAt(path: FieldPath): boolean {
  const [last, beforeLast] = path.filter((key) => typeof key === 'string').reverse();
  return PATCH_LISTS.includes((last === 'patch' ? beforeLast : last) ?? '');
}

function mayHoldObject(value: unknown): boolean {
  return typeof value === 'string' ? value.includes('apiVersion') : typeof value === 'object';
}

function visit(value: unknown, path: FieldPath, around: Surroundings, walk: Walk): void {
  if (typeof value === 'string') {
    if (!mayHoldObject(value) || !hasApiVersionKey(value) || !mentionsApi(value, walk.operators[0].catalogue))
      return;
    const inside = { ...around, isEmbedded: true, isPatch: around.isPatch || isPatchAt(path) };
    walk.onText(value, nodeAt(walk.document, path), lineAtPath(walk.document, path), inside);
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => visit(item, [...path, index], around, walk));
  } else if (isObject(value)) {
    const { kind, items } = value;
    if (typeof kind === 'string' && kind.endsWith('List') && Array.isArray(items))
      return visit(items, [...path, 'items'], around, walk);
    const isPatch = around.isPatch || ('apiVersion' in value && isPatchAt(path));
    if (!around.isEmbedded || apiVersionKey(value) in value)
      visitObject(value, path, isPatch ? { ...around, isPatch } : around, walk);

    const isKubernetes = typeof kind === 'string' && 'apiVersion' in value;
    const inside = { isPatch, isEmbedded: true, host: around.host ?? (isKubernetes ? value : null) };
    for (const key of Object.keys(value)) {
      // These only echo what was applied once.
      const isEcho = key === LAST_APPLIED || (key === 'status' && isKubernetes);
      const field = value[key];
      if (!isEcho && mayHoldObject(field)) visit(field, [...path, key], inside, walk);
    }
  }
}

/** Finds the operators' objects anywhere in a document, whatever holds them, and what refers to their versions. */
export function walkDocument(value: unknown, around: Surroundings, walk: Walk): void {
  visit(value, [], around, walk);
  const { document, operators, content } = walk;
  for (const { path, within, ...reference } of referencesIn(value, document.text, operators))
    content.references.push({ ...reference, line: lineAtPath(document, path, within) });
}
