import { splitApiVersion } from '../../../model/group-kind';
import { LAST_APPLIED } from '../../../model/keys';
import { groupBy } from '../../../model/util/collections';
import type { FieldPath } from '../../../model/util/field-path';
import { asObject, asText, isObject, type JsonObject } from '../../../model/util/json';
import { lineFinder } from '../../../model/util/lines';
import { otherOperatorOf, type Readers } from '../../operator';
import type { Reference } from './found';
import { couldSelect } from './json-patches';
import { mentionsIn } from './mentions';
import { isReport } from './outputs';
import { hasApiVersionKey, hasBody, namesAsoApi, withBodyBeside } from './recognise';
import { placedActions } from './templates';

const MAY_REFER = /\.azure\.com|v1api|v(?:1beta|1alpha1api)?\d{8}/;
const KYVERNO_KIND = /^(?:([\w.*-]+)\/)?([\w*]+)\/([A-Z*][\w*]*)(?:\/\w+)?$/;
// Records of what was, which match nothing.
const RECORDS = new Set(['status', 'ownerReferences', 'managedFields', LAST_APPLIED]);

type Match = Pick<Reference, 'group' | 'kind' | 'versions'>;

export interface PlacedReference extends Match {
  path: FieldPath;
  /** The line within a string. */
  within?: number;
}

function textsOf(...values: unknown[]): string[] {
  return values.flat().flatMap((value) => asText(value) ?? []);
}

/**
 * What a selector names, in the catalogue's own words, so that nothing else of the file is kept. A part that is left
 * out matches any, and Kustomize reads each as a pattern. Without a group, only the version can show that it is ASO's.
 */
function matchesOf(groups: string[], versions: string[], kinds: string[], operators: Readers): Match[] {
  if (versions.length === 0 || versions.includes('*')) return [];
  if (!MAY_REFER.test([...groups, ...versions].join())) return [];
  const selects = (wanted: string[], ...names: string[]): boolean =>
    wanted.length === 0 || wanted.some((one) => one === '*' || names.some((name) => couldSelect(one, name)));
  const names = kinds.map((kind) => kind.replace(/\/.*/, ''));
  const isForAnyKind = names.length === 0 || names.includes('*');
  const literal = versions.filter((version) => !/\$[{(A-Z]|\{\{/.test(version));
  const matches = operators[0].catalogue.kinds
    .filter(
      ({ group, kind, plural }) => selects(groups, group) && selects(names, kind, plural, kind.toLowerCase()),
    )
    .map(({ group, kind, versions: known }) => ({
      group,
      kind,
      versions: [...known.keys()].filter((version) => literal.some((one) => couldSelect(one, version))),
    }))
    .filter((match) => match.versions.length > 0);
  if (!isForAnyKind) return matches;
  return [...groupBy(matches, ({ group }) => group)].map(([group, own]) => ({
    group,
    kind: null,
    versions: [...new Set(own.flatMap((match) => match.versions))],
  }));
}

export function matchesOfName(
  { group, version, kind }: { group: string; version: string; kind: string | null },
  operators: Readers,
): Match[] {
  const exact = matchesOf([group], [version], textsOf(kind), operators);
  return exact.length > 0 || kind === null ? exact : matchesOf([group], [version], [], operators);
}

/** A reference to an object, a patch target, or the rule of a webhook, an admission policy or Gatekeeper. */
function matchesOfMapping(value: JsonObject, operators: Readers): Match[] {
  const { apiVersion, apiVersions, version, versions, group, groups, apiGroup, apiGroups } = value;
  const kinds = textsOf(value.kind, value.kinds, value.resource, value.resources);
  if (namesAsoApi(apiVersion, operators)) {
    const api = splitApiVersion(String(apiVersion));
    return matchesOf([api.group], [api.version], kinds, operators);
  }
  const ownGroups = textsOf(group, groups, apiGroup, apiGroups);
  // Many a thing has a version that is a date.
  if (ownGroups.length + kinds.length === 0 && !/^v1(api|beta\d{8})/.test(asText(version) ?? '')) return [];
  const bare = ownGroups.length > 0 ? apiVersion : undefined;
  return matchesOf(ownGroups, textsOf(version, versions, apiVersions, bare), kinds, operators);
}

/** Kyverno's `group/version/Kind` and `version/Kind`. Entries for one kind count together. */
function matchesOfKinds(kinds: unknown[], path: FieldPath, operators: Readers): PlacedReference[] {
  const entries = kinds.flatMap((entry, index) => {
    const [, group, version, kind] = KYVERNO_KIND.exec(asText(entry) ?? '') ?? [];
    return version ? { group, version, kind, index } : [];
  });
  return [...groupBy(entries, ({ group, kind }) => `${group}/${kind}`).values()].flatMap((alike) => {
    const [{ group, kind, index }] = alike;
    const versions = alike.map(({ version }) => version);
    const matches = matchesOf(textsOf(group), versions, textsOf(kind), operators);
    return matches.map((match) => ({ ...match, path: [...path, index] }));
  });
}

/** The whole string, a quoted one in CEL or Rego, a URL's path or an argument of kubectl; but not a word in a sentence. */
function matchesOfText(text: string, path: FieldPath, operators: Readers): PlacedReference[] {
  const mentions = mentionsIn(text, operators);
  // One that holds a manifest is read as a document of its own.
  if (mentions.length === 0 || hasApiVersionKey(text)) return [];
  const lineAt = lineFinder(text);
  const isOneWord = !/\s/.test(text.trim());
  return mentions
    .filter(
      ({ offset, group }) =>
        isOneWord || /["'/=]/.test(text[offset - 1] ?? '') || !text.startsWith(group, offset),
    )
    .flatMap((mention) =>
      matchesOfName(mention, operators).map((match) => ({ ...match, path, within: lineAt(mention.offset) })),
    );
}

/** Objects have findings of their own, and an upgrade replaces ASO's own CRDs and webhooks. */
function isSpokenFor(value: JsonObject, isRoot: boolean, operators: Readers): boolean {
  const { apiVersion, kind, clientConfig, op, path } = value;
  if (namesAsoApi(apiVersion, operators))
    return isRoot || hasBody(value) || withBodyBeside(value) !== undefined;
  return (
    (hasBody(value) && Boolean(otherOperatorOf(asText(apiVersion) ?? '', operators))) ||
    (kind === 'CustomResourceDefinition' &&
      operators[0].catalogue.hasGroup(asText(asObject(value.spec).group) ?? '')) ||
    asObject(asObject(clientConfig).service).name ===
      (operators[0].catalogue.conventions.webhookService ?? null) ||
    (typeof op === 'string' && path === '/apiVersion')
  );
}

/** Whatever in a document names an API version of ASO's without being an object at it. */
export function referencesIn(document: unknown, text: string, operators: Readers): PlacedReference[] {
  function visit(value: unknown, path: FieldPath): PlacedReference[] {
    if (typeof value === 'string') return matchesOfText(value, path, operators);
    if (Array.isArray(value))
      return path.at(-1) === 'kinds' && value.every((item) => typeof item === 'string')
        ? matchesOfKinds(value, path, operators)
        : value.flatMap((item, index) => visit(item, [...path, index]));
    if (!isObject(value) || isSpokenFor(value, path.length === 0 && 'kind' in value, operators)) return [];
    const keys = Object.keys(value).filter((key) => key !== 'apiVersion' && !RECORDS.has(key));
    return [
      ...matchesOfMapping(value, operators).map((match) => ({
        ...match,
        path: 'apiVersion' in value ? [...path, 'apiVersion'] : path,
      })),
      ...keys.flatMap((key) => visit(value[key], [...path, key])),
    ];
  }
  return MAY_REFER.test(text) && !isReport(document) ? visit(document, []) : [];
}

/** What a template's actions name, as in a `lookup` or a test of `.Capabilities`. Rendering leaves no trace of it. */
export function referencesInActions(text: string, operators: Readers): Reference[] {
  const lineAt = lineFinder(text);
  return placedActions(text).flatMap(({ text: action, offset }) =>
    mentionsIn(action, operators)
      .flatMap((mention) => matchesOfName(mention, operators))
      .map((match) => ({ ...match, line: lineAt(offset) })),
  );
}
