import type { Catalogue } from '../../catalogue/catalogue';
import { splitApiVersion } from '../../model/group-kind';
import { maskText } from '../../model/masking/mask-text';
import { uniqueBy } from '../../model/util/collections';
import { lineFinder } from '../../model/util/lines';
import { sketchMappings } from '../../sources/files/manifests/templates';
import { findComputedApi } from './computed-api';
import type { ApiUse, Body } from './details';
import { keyReads } from './go-template/key-reads';
import { parseTemplate } from './go-template/parse';

// A template's comment, which cannot run across the start of another; or a YAML comment.
const COMMENT = /\{\{-?\s*\/\*(?:(?!\{\{-?\s*\/\*|\*\/)[^])*\*\/\s*-?\}\}|(?<=^|\s)#.*/g;
const API_IN_TEXT = /(?<![\w.-])([\w.-]+)\/(v\w+)/g;
const API_VERSION = /^[a-z\d.]+\/v[a-z\d]+$/;
const ORPHAN = /\/deletion-policy["']?:[ \t]*["']?Orphan\b/;

/** Null unless it names an API of ASO's. */
export function apiUseOf(
  apiVersion: string,
  kind: string,
  catalogue: Catalogue,
): Omit<ApiUse, 'at' | 'line'> | null {
  const { group, version } = splitApiVersion(apiVersion);
  if (!API_VERSION.test(apiVersion) || !catalogue.hasApi(group, version)) return null;
  return { group, version, kind: /^[A-Z][A-Za-z\d]*$/.test(kind) ? kind : null };
}

/** The objects that spell out their apiVersion, and then any other mention of one. */
function apiUsesIn(text: string, at: Body['at'], catalogue: Catalogue): ApiUse[] {
  const lineAt = lineFinder(text);
  const useAt = (offset: number, apiVersion: string, kind = ''): ApiUse[] => {
    const use = apiUseOf(apiVersion, kind, catalogue);
    return use ? [{ ...use, at, line: lineAt(offset) }] : [];
  };
  const paired = sketchMappings(text).flatMap(({ values }) => {
    // Where branches give it several kinds, which goes with which version is not known.
    const [kind, ...others] = new Set(values.get('kind')?.map((value) => value.text));
    const isReference = values.has('name') && !values.has('spec') && !values.has('metadata');
    return (values.get('apiVersion') ?? []).flatMap((value) =>
      useAt(value.offset, value.text, others.length > 0 || isReference ? '' : kind),
    );
  });
  const lines = new Set(paired.map(({ line }) => line));
  const loose = [...text.matchAll(API_IN_TEXT)].flatMap((match) => useAt(match.index, match[0]));
  return uniqueBy(
    [...paired, ...loose.filter(({ line }) => !lines.has(line))],
    ({ group, version, kind }) => `${group}/${version}/${kind}`,
  );
}

/** Judges a Go template. Nothing of its text is kept but the names of keys, variables and APIs. */
export function readBody(
  source: string,
  at: Body['at'],
  catalogue: Catalogue,
): { body: Body; apiUses: ApiUse[] } {
  const parsed = parseTemplate(source);
  const text = source.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' '));
  const lineOf = (offset: number): number | null => (offset < 0 ? null : lineFinder(text)(offset));
  const reads = ('cause' in parsed ? [] : keyReads(parsed)).map((read) => ({
    ...read,
    path: read.path?.map(maskText) ?? null,
    fields: read.fields.map(maskText),
  }));
  const body = {
    at,
    failure: 'cause' in parsed ? parsed : null,
    reads,
    orphanLine: lineOf(text.search(ORPHAN)),
    computedApiLine: lineOf(findComputedApi(text, at.at(-1) === 'gotemplate')),
  };
  return { body, apiUses: apiUsesIn(text, at, catalogue) };
}
