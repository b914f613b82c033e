import type { Catalogue } from '../../catalogue/catalogue';
import { splitApiVersion } from '../../model/group-kind';
import { asObject, asText, isObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { splitDocuments } from '../../model/yaml/split';
import type { Readers } from '../operator';
import { mentionsApi, patternsOf } from './api-names';
import { hasBodyKey, literalsIn, mappingsIn, valueOf, type Mapping } from './literals';
import { definesTemplates, printsUnseenText } from './templates';

const API_VERSION_KEY = /apiVersion\\?["']?[ \t]*[:=](?!=)/;
const API_VERSION_IN_SENTENCE = /(?<=[a-z,] |`)apiVersion: [\w./-]+(?=[`.]| [a-z]|$)/gm;
const ANSIBLE_BODIES = ['definition', 'resource_definition', 'src', 'template'];
// kro names the version of its own schema without a group.
const WELL_FORMED_API_VERSION = /^([a-z0-9.-]+\/\w+|v\d((alpha|beta)\d)?)$/;

// An operator may have kinds of these names too, and charts often take the built-in ones' apiVersion from a helper.
const BUILT_IN_KINDS = new Set(['Deployment', 'Job', 'Namespace', 'Policy', 'Route', 'Secret', 'Service']);

export function namesApi(apiVersion: unknown, catalogue: Catalogue): boolean {
  const { group, version } = splitApiVersion(asText(apiVersion) ?? '');
  return catalogue.hasApi(group, version);
}

/** Whether a text has `apiVersion` as a key, and not as a word in a sentence. */
export function hasApiVersionKey(text: string): boolean {
  return API_VERSION_KEY.test(/^[ \t]*kind:/m.test(text) ? text : text.replace(API_VERSION_IN_SENTENCE, ''));
}

/** A mere reference to an object has neither. */
export function hasBody(value: JsonObject): boolean {
  return 'spec' in value || 'metadata' in value;
}

/** Kyverno's generators and Ansible's tasks name an object, and keep its body under a key beside the name. */
export function withBodyBeside(value: JsonObject): JsonObject | undefined {
  const { name, namespace } = value;
  const isTask = apiVersionKey(value) === 'api_version';
  const body = isTask
    ? ANSIBLE_BODIES.filter((key) => key in value).map((key) => asObject(value[key]))[0]
    : Object.values(value)
        .map(asObject)
        .find((child) => 'spec' in child && !('kind' in child));
  const kind = value.kind ?? body?.kind;
  // A definition with an apiVersion of its own is an object by itself.
  if (!body || (isTask && (kind === undefined || 'apiVersion' in body))) return undefined;
  const metadata = { name: name ?? asObject(body.metadata).name, namespace };
  return { apiVersion: value[apiVersionKey(value)], kind, metadata, spec: body.spec };
}

export function apiVersionKey(value: JsonObject): string {
  return 'api_version' in value && !('apiVersion' in value) ? 'api_version' : 'apiVersion';
}

/** Whether an object that names no API of the operator's seems meant to: its apiVersion is missing, misspelt or a variable. */
export function hasMalformedApiVersion(value: JsonObject, catalogue: Catalogue): boolean {
  const apiVersion = asText(value.apiVersion) ?? '';
  if (patternsOf(catalogue).ownVersion.test(apiVersion)) return true;
  if (WELL_FORMED_API_VERSION.test(apiVersion)) return false;
  const hasOwner = isObject(value.spec) && 'owner' in value.spec;
  return (
    (catalogue.kinds.some(({ kind }) => kind === value.kind) &&
      (hasOwner || !BUILT_IN_KINDS.has(String(value.kind)))) ||
    (isVariable(apiVersion) && isVariable(value.kind) && !('data' in value || 'stringData' in value)) ||
    Object.values(value).some((misplaced) => namesApi(misplaced, catalogue))
  );
}

/** False only for a text that does not parse, and that plainly holds nothing of an operator's all the same. */
export function couldHoldResources(text: string, [{ catalogue }, ...others]: Readers): boolean {
  // With a null byte it is in some other encoding, and nothing about it is plain.
  if (text.includes('\0') || mentionsApi(text, catalogue)) return true;
  if (others.some((other) => literalsIn(text, other.catalogue).some(({ beside }) => beside))) return true;
  const hasKind = (part: string): boolean =>
    [...mappingsIn(part).values()].some(({ lines }) => lines.has('kind'));
  const mappings = [...new Set(mappingsIn(text).values())];
  const spec = mappings.some(({ lines }) => lines.has('owner')) ? { owner: null } : {};
  const couldBeOurs = (mapping: Mapping): boolean => {
    const [apiVersion, kind] = [valueOf(mapping, 'apiversion'), valueOf(mapping, 'kind')];
    // Its body may come from an action, but a reference has a name beside its kind.
    const mayBeObject = hasBodyKey(mapping) || (apiVersion !== undefined && !mapping.lines.has('name'));
    return mayBeObject && kind !== undefined && hasMalformedApiVersion({ apiVersion, kind, spec }, catalogue);
  };
  return (
    mappings.some(couldBeOurs) ||
    (!definesTemplates(text) &&
      splitDocuments(text).some((part) => printsUnseenText(part.text) && !hasKind(part.text)))
  );
}
