import type { Catalogue } from '../../catalogue/catalogue';
import { splitApiVersion } from '../../model/group-kind';
import { actionsIn } from '../../model/go-template';
import { LAST_APPLIED } from '../../model/keys';
import { groupBy } from '../../model/util/collections';
import type { FieldPath } from '../../model/util/field-path';
import { asObject, asText, isObject, type JsonObject } from '../../model/util/json';
import { lineFinder } from '../../model/util/lines';
import { otherOperatorOf, type Readers } from '../operator';
import { exactNamesIn, patternsOf, type ApiName } from './api-names';
import type { Reference } from './found';
import { isReport } from './outputs';
import { apiVersionKey, hasApiVersionKey, hasBody, namesApi, withBodyBeside } from './recognise';
import { couldSelect } from './selectors';

const KYVERNO_KIND = /^(?:([\w.*-]+)\/)?([\w*]+)\/([A-Z*][\w*]*)(?:\/\w+)?$/;
// Records of what was, which match nothing.
const RECORDS = new Set(['status', 'ownerReferences', 'managedFields', LAST_APPLIED]);

type Match = Pick<Reference, 'group' | 'kind' | 'versions'>;

interface PlacedReference extends Match {
  path: FieldPath;
  /** The line within a string. */
  within?: number;
}

function textsOf(...values: unknown[]): string[] {
  return values.flat().flatMap((value) => asText(value) ?? []);
}

/**
 * What a selector names, in the catalogue's own words, so that nothing else of the file is kept. A part that is left
 * out matches any, and Kustomize reads each as a pattern. Without a group, only the version can show that it is the operator's.
 */
function matchesOf(groups: string[], versions: string[], kinds: string[], catalogue: Catalogue): Match[] {
  if (versions.length === 0 || versions.includes('*')) return [];
  if (!patternsOf(catalogue).anyPart.test([...groups, ...versions].join())) return [];
  const selects = (wanted: string[], ...names: string[]): boolean =>
    wanted.length === 0 || wanted.some((one) => one === '*' || names.some((name) => couldSelect(one, name)));
  const names = kinds.map((kind) => kind.replace(/\/.*/, ''));
  const isForAnyKind = names.length === 0 || names.includes('*');
  const literal = versions.filter((version) => !/\$[{(A-Z]|\{\{/.test(version));
  const matches = catalogue.kinds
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

export function matchesOfName({ group, version, kind }: ApiName, catalogue: Catalogue): Match[] {
  const exact = matchesOf([group], [version], textsOf(kind), catalogue);
  return exact.length > 0 || kind === null ? exact : matchesOf([group], [version], [], catalogue);
}

/** A reference to an object, a patch target, or the rule of a webhook, an admission policy or Gatekeeper. */
function matchesOfMapping(value: JsonObject, catalogue: Catalogue): Match[] {
  const { apiVersion, apiVersions, version, versions, group, groups, apiGroup, apiGroups } = value;
  const kinds = textsOf(value.kind, value.kinds, value.resource, value.resources);
  if (namesApi(apiVersion, catalogue)) {
    const api = splitApiVersion(String(apiVersion));
    return matchesOf([api.group], [api.version], kinds, catalogue);
  }
  const ownGroups = textsOf(group, groups, apiGroup, apiGroups);
  // Many a thing has a version that is a date.
  const isOwnVersion = (): boolean => patternsOf(catalogue).versionPrefix.test(asText(version) ?? '');
  if (ownGroups.length + kinds.length === 0 && !isOwnVersion()) return [];
  const bare = ownGroups.length > 0 ? apiVersion : undefined;
  return matchesOf(ownGroups, textsOf(version, versions, apiVersions, bare), kinds, catalogue);
}

/** Kyverno's `group/version/Kind` and `version/Kind`. Entries for one kind count together. */
function matchesOfKinds(kinds: unknown[], path: FieldPath, catalogue: Catalogue): PlacedReference[] {
  const entries = kinds.flatMap((entry, index) => {
    const [, group, version, kind] = KYVERNO_KIND.exec(asText(entry) ?? '') ?? [];
    return version ? { group, version, kind, index } : [];
  });
  return [...groupBy(entries, ({ group, kind }) => `${group}/${kind}`).values()].flatMap((alike) => {
    const [{ group, kind, index }] = alike;
    const versions = alike.map(({ version }) => version);
    const matches = matchesOf(textsOf(group), versions, textsOf(kind), catalogue);
    return matches.map((match) => ({ ...match, path: [...path, index] }));
  });
}

/** The whole string, a quoted one in CEL or Rego, a URL's path or an argument of kubectl; but not a word in a sentence. */
function matchesOfText(text: string, path: FieldPath, catalogue: Catalogue): PlacedReference[] {
  const mentions = exactNamesIn(text, catalogue);
  // One that holds a manifest is read as a document of its own.
  if (mentions.length === 0 || hasApiVersionKey(text)) return [];
  const lineAt = lineFinder(text);
  const isOneWord = !/\s/.test(text.trim());
  return mentions
    .filter(({ offset, form }) => isOneWord || /["'/=]/.test(text[offset - 1] ?? '') || form === 'resource')
    .flatMap((mention) =>
      matchesOfName(mention, catalogue).map((match) => ({ ...match, path, within: lineAt(mention.offset) })),
    );
}

/** Objects have findings of their own, and an upgrade replaces the operator's own CRDs and webhooks. */
function isSpokenFor(value: JsonObject, isRoot: boolean, operators: Readers): boolean {
  const [{ catalogue }] = operators;
  const { apiVersion, kind, clientConfig, op, path } = value;
  if (namesApi(apiVersion, catalogue) && (isRoot || hasBody(value))) return true;
  if (namesApi(value[apiVersionKey(value)], catalogue)) return withBodyBeside(value) !== undefined;
  return (
    (hasBody(value) && Boolean(otherOperatorOf(asText(apiVersion) ?? '', operators))) ||
    (kind === 'CustomResourceDefinition' && catalogue.hasGroup(asText(asObject(value.spec).group) ?? '')) ||
    asObject(asObject(clientConfig).service).name === (catalogue.conventions.webhookService ?? null) ||
    (typeof op === 'string' && path === '/apiVersion')
  );
}

/** A selector stands as a whole, and a version that is only one of a chart's values by itself. */
function placeIn(value: JsonObject): FieldPath {
  if ('apiVersion' in value) return ['apiVersion'];
  return 'version' in value && !('kind' in value || 'group' in value) ? ['version'] : [];
}

/** Whatever in a document names an API version of the operator's without being an object at it. */
export function referencesIn(document: unknown, text: string, operators: Readers): PlacedReference[] {
  const [{ catalogue }] = operators;
  function visit(value: unknown, path: FieldPath): PlacedReference[] {
    if (typeof value === 'string') return matchesOfText(value, path, catalogue);
    if (Array.isArray(value))
      return path.at(-1) === 'kinds' && value.every((item) => typeof item === 'string')
        ? matchesOfKinds(value, path, catalogue)
        : value.flatMap((item, index) => visit(item, [...path, index]));
    if (!isObject(value) || isSpokenFor(value, path.length === 0 && 'kind' in value, operators)) return [];
    const keys = Object.keys(value).filter((key) => key !== 'apiVersion' && !RECORDS.has(key));
    return [
      ...matchesOfMapping(value, catalogue).map((match) => ({
        ...match,
        path: [...path, ...placeIn(value)],
      })),
      ...keys.flatMap((key) => visit(value[key], [...path, key])),
    ];
  }
  return patternsOf(catalogue).anyPart.test(text) && !isReport(document) ? visit(document, []) : [];
}

/** What a template's actions name, as in a `lookup` or a test of `.Capabilities`. Rendering leaves no trace of it. */
export function namesInActions(text: string, catalogue: Catalogue): ApiName[] {
  if (!patternsOf(catalogue).hint.test(text)) return [];
  return [...actionsIn(text)]
    .filter(({ type }) => type === 'silent' || type === 'printing')
    .flatMap((action) =>
      exactNamesIn(action.text, catalogue).map((name) => ({ ...name, offset: action.offset })),
    );
}
