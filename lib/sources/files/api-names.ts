import type { Catalogue } from '../../catalogue/catalogue';
import { remember } from '../../model/util/collections';

const NEVER = /(?!)/;
// As kubectl takes it: `plural.version.group`.
const RESOURCE = /^(\w+)\.(v\d\w*)\.(.+)$/;
const IN_URL = /:\/\/(?:[^\s/"']|\{\{[^{}]*\}\})*$/;
const LOOK_BACK = 60;

export const API_VERSION_KEY = /api_?version\\?["']?[ \t]{0,40}[:=]/i;

/** What shows an operator's APIs in any text: the domains of its groups, and how it names versions. */
export const patternsOf = remember(({ kinds, conventions }: Catalogue) => {
  const { ownVersion = NEVER, versionPrefix = NEVER } = conventions;
  const domains = [...new Set(kinds.map(({ group }) => group.split('.').slice(-2).join('.')))];
  const domain = `(?:${domains.join('|').replaceAll('.', '\\.')})`;
  const [version, prefix] = [`(?:${ownVersion.source})`, `(?:${versionPrefix.source})`];
  // It reads the group backwards from its end, which is quick to find. Helm and Kyverno put a kind behind.
  const name = String.raw`(?:${domain}\b|(?=\\?/${version}\b))(?<=([\w.-]{0,253}))(?:\\?/(\w*)(?=(?:/|["'] +["'])(\w+)|))?`;
  return {
    name: new RegExp(name, 'gi'),
    hint: new RegExp([...domains.map((own) => own.split('.')[0]), prefix].join('|'), 'i'),
    outsideUrl: new RegExp(String.raw`${domain}(?<!://[\w.-]{0,253})|${prefix}`),
    anyPart: new RegExp([domain, version, prefix].join('|')),
    ownGroup: new RegExp(`^(?:[a-z]+\\.)*${domain}$`),
    computedGroup: new RegExp(`^(?:[$%]\\w+)?\\.${domain}$`),
    ownVersion: new RegExp(`(?:^|/)${version}$`),
    versionPrefix: new RegExp(`^${prefix}`),
  };
});

/** An API of the operator's, or a part of one, where some text names it. */
export interface ApiName {
  /** `group/version`, `plural.version.group`, or a group in quotes of its own. */
  form: 'apiVersion' | 'resource' | 'group';
  group: string;
  version: string;
  /** A kind or its plural, where that is part of the name. */
  kind: string | null;
  offset: number;
  /** A cloud's hosts can share their names with groups, so only a name with one of the operator's versions is exact. */
  match: 'exact' | 'partial' | 'host';
}

/** The one search for API versions in text that is not parsed. */
export function apiNamesIn(text: string, catalogue: Catalogue): ApiName[] {
  const { name, hint, ownGroup, computedGroup, ownVersion } = patternsOf(catalogue);
  if (!hint.test(text)) return [];
  return [...text.matchAll(name)].flatMap(({ 0: whole, 1: word = '', 2: behind, 3: next, index }) => {
    const offset = index + whole.search(/\\?\/|$/) - word.length;
    const before = text.slice(Math.max(0, offset - LOOK_BACK), offset);
    const [, plural, version = behind ?? '', group = word] =
      (!catalogue.hasGroup(word) && RESOURCE.exec(word)) || [];
    const form = plural ? 'resource' : behind === undefined ? 'group' : 'apiVersion';
    const isQuoted = /^["']{2}$/.test(before.slice(-1) + text.charAt(offset + word.length));
    const isHost = IN_URL.test(before);
    const isComputed = !isHost && computedGroup.test((/[$%]$/.exec(before)?.[0] ?? '') + group);
    const isOurs = catalogue.hasApi(group, version) || ownVersion.test(version) || isComputed;
    if (!isOurs || (form === 'group' && !isQuoted)) return [];
    const isExact =
      !isComputed &&
      ownGroup.test(group) &&
      (ownVersion.test(version) ||
        catalogue.kinds.some((own) => own.group === group && own.versions.has(version)));
    const kind = plural ?? next?.match(/^[A-Z].*/)?.[0] ?? null;
    return { form, group, version, kind, offset, match: isHost ? 'host' : isExact ? 'exact' : 'partial' };
  });
}

export function exactNamesIn(text: string, catalogue: Catalogue): ApiName[] {
  return apiNamesIn(text, catalogue).filter(({ match }) => match === 'exact');
}

export function mentionsApi(text: string, catalogue: Catalogue): boolean {
  return apiNamesIn(text, catalogue).some(({ form }) => form === 'apiVersion');
}
