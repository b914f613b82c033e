import type { Readers } from '../../operator';
import { ASO_ONLY_VERSION } from './recognise';

// `group/version`, with a kind as Helm and Kyverno write it, or with a plural as in a URL.
const API = /(?<![\w.-]|:\/\/)([a-z]+\.azure\.com)\\?\/(v\d\w*)(?:(?:\/|["'] +["'])([A-Z]\w*))?/g;
// As kubectl takes it: `plural.version.group`.
const RESOURCE = /(?<![\w.-])(\w+)\.(v\d\w*)\.([a-z]+\.azure\.com)\b/g;

/** An API version of ASO's, spelt out in some text. */
export interface Mention {
  group: string;
  version: string;
  /** A kind or its plural. */
  kind: string | null;
  offset: number;
}

/** Azure's own hosts, such as storage.azure.com, share their names with groups, so the version must be ASO's too. */
function isAsoVersion(group: string, version: string, operators: Readers): boolean {
  return (
    ASO_ONLY_VERSION.test(version) ||
    operators[0].catalogue.kinds.some((kind) => kind.group === group && kind.versions.has(version))
  );
}

export function mentionsIn(text: string, operators: Readers): Mention[] {
  if (!text.includes('.azure.com')) return [];
  return [
    ...Array.from(
      text.matchAll(API),
      ({ 1: group = '', 2: version = '', 3: kind = null, index: offset }) => ({
        group,
        version,
        kind,
        offset,
      }),
    ),
    ...Array.from(
      text.matchAll(RESOURCE),
      ({ 1: kind = '', 2: version = '', 3: group = '', index: offset }) => ({ group, version, kind, offset }),
    ),
  ].filter(({ group, version }) => isAsoVersion(group, version, operators));
}
