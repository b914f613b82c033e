import { splitApiVersion } from '../../../model/group-kind';
import { asObject, asText, isObject, type JsonObject } from '../../../model/util/json';
import { isVariable } from '../../../model/util/variables';
import { splitDocuments } from '../../../model/yaml/split';
import { otherOperatorOf, type Readers } from '../../operator';
import { definesTemplates, placedActions, printsUnseenText, sketchMappings, type Sketch } from './templates';

const API_IN_TEXT = /(?<![\w.-])([\w.-]+)\\?\/(\w*)/g;
const API_VERSION_IN_TEXT = /apiVersion["']?:[ \t]*["']?([\w./-]+)/g;
const API_VERSION_KEY = /apiVersion\\?["']?[ \t]*[:=](?!=)/;
const API_VERSION_IN_SENTENCE = /(?<=[a-z,] |`)apiVersion: [\w./-]+(?=[`.]| [a-z]|$)/gm;
export const ASO_ONLY_VERSION = /(^|\/)v(1api|1beta|1alpha1api)?\d{8}(preview)?(storage)?$/;
// kro names the version of its own schema without a group.
const WELL_FORMED_API_VERSION = /^([a-z0-9.-]+\/\w+|v\d((alpha|beta)\d)?)$/;

// ASO has kinds of these names too, and charts often take the built-in ones' apiVersion from a helper.
export const BUILT_IN_KINDS = new Set([
  'Deployment',
  'Job',
  'Namespace',
  'Policy',
  'Route',
  'Secret',
  'Service',
]);

export function namesAsoApi(apiVersion: unknown, operators: Readers): boolean {
  const { group, version } = splitApiVersion(asText(apiVersion) ?? '');
  return operators[0].catalogue.hasApi(group, version);
}

/** Whether a text has `apiVersion` as a key, and not as a word in a sentence. */
export function hasApiVersionKey(text: string): boolean {
  return API_VERSION_KEY.test(/^[ \t]*kind:/m.test(text) ? text : text.replace(API_VERSION_IN_SENTENCE, ''));
}

/** A mere reference to an object has neither. */
export function hasBody(value: JsonObject): boolean {
  return 'spec' in value || 'metadata' in value;
}

/** A generator, such as Kyverno's, names an object and keeps its body under a key beside the name. */
export function withBodyBeside(value: JsonObject): JsonObject | undefined {
  const { apiVersion, kind, name, namespace } = value;
  const body = Object.values(value)
    .map(asObject)
    .find((child) => 'spec' in child && !('kind' in child));
  return body && { apiVersion, kind, metadata: { name, namespace }, spec: body.spec };
}

function isAsoKind(name: unknown, operators: Readers): boolean {
  return operators[0].catalogue.kinds.some(({ kind }) => kind === name);
}

/** Whether an object that names no API of ASO's seems meant to: its apiVersion is missing, misspelt or a variable. */
export function hasMalformedApiVersion(value: JsonObject, operators: Readers): boolean {
  const apiVersion = asText(value.apiVersion) ?? '';
  if (ASO_ONLY_VERSION.test(apiVersion)) return true;
  if (WELL_FORMED_API_VERSION.test(apiVersion)) return false;
  const hasOwner = isObject(value.spec) && 'owner' in value.spec;
  return (
    (isAsoKind(value.kind, operators) && (hasOwner || !BUILT_IN_KINDS.has(String(value.kind)))) ||
    (isVariable(apiVersion) && isVariable(value.kind) && !('data' in value || 'stringData' in value)) ||
    Object.values(value).some((misplaced) => namesAsoApi(misplaced, operators))
  );
}

/** The API versions that a template's actions name, as in a test of `.Capabilities`. */
export function versionsInActions(
  text: string,
  operators: Readers,
): { group: string; version: string; offset: number }[] {
  return placedActions(text).flatMap(({ text: action, offset }) =>
    [...action.matchAll(API_IN_TEXT)]
      .map(([, group = '', version = '']) => ({ group, version, offset }))
      .filter(({ group, version }) => operators[0].catalogue.hasApi(group, version)),
  );
}

function mentionsOtherOperator(text: string, operators: Readers): boolean {
  return [...text.matchAll(API_VERSION_IN_TEXT)].some(([, apiVersion = '']) =>
    otherOperatorOf(apiVersion, operators),
  );
}

export function mentionsAsoApi(text: string, operators: Readers): boolean {
  if (!/azure|v1api|v1beta\d{8}/i.test(text)) return false;
  return [...text.matchAll(API_IN_TEXT)].some(
    ([, group = '', version = '']) =>
      operators[0].catalogue.hasApi(group, version) || ASO_ONLY_VERSION.test(version),
  );
}

function sketchCouldBeOurs({ values }: Sketch, hasOwner: boolean, operators: Readers): boolean {
  // Its body may come from an action, but a reference has a name beside its kind.
  const mayBeObject = values.has('apiVersion') && !values.has('name');
  if (!values.has('spec') && !values.has('metadata') && !mayBeObject) return false;
  const [apiVersion, kind] = ['apiVersion', 'kind'].map((key) => values.get(key)?.[0]?.text);
  return (
    kind !== undefined &&
    hasMalformedApiVersion({ apiVersion, kind, spec: hasOwner ? { owner: null } : {} }, operators)
  );
}

/** False only for a text that does not parse, and that plainly holds nothing of an operator's all the same. */
export function couldHoldAso(text: string, operators: Readers): boolean {
  // With a null byte it is in some other encoding, and nothing about it is plain.
  if (text.includes('\0') || mentionsAsoApi(text, operators) || mentionsOtherOperator(text, operators))
    return true;
  const sketches = sketchMappings(text);
  const hasOwner = sketches.some(({ values }) => values.has('owner'));
  if (sketches.some((sketch) => sketchCouldBeOurs(sketch, hasOwner, operators))) return true;
  const hasKind = (part: string): boolean => sketchMappings(part).some(({ values }) => values.has('kind'));
  return (
    !definesTemplates(text) &&
    splitDocuments(text).some((document) => printsUnseenText(document.text) && !hasKind(document.text))
  );
}
