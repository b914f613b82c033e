import type { Catalogue } from '../../catalogue/catalogue';
import { splitApiVersion } from '../../model/group-kind';
import { maskText } from '../../model/masking/mask-text';
import { uniqueBy } from '../../model/util/collections';
import { lineFinder } from '../../model/util/lines';
import { isWhole, literalsIn } from '../../sources/files/literals';
import { definesTemplates, printsUnseenText, withoutComments } from '../../sources/files/templates';
import type { ApiUse, Body } from './details';
import { keyReads } from './go-template/key-reads';
import { parseTemplate } from './go-template/parse';

// In a block, a list item, a flow mapping or JSON.
const COMPUTED_VALUE = /(?<![\w.$-])apiVersion["']?:[ \t]*["']?[\w./-]*\{\{(?!-? *(end|else)\b)/;
// What a named template prints is in the text too.
const CALL = /\{\{-?\s*template\b[^{}]*\}\}/g;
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

function apiUsesIn(text: string, at: Body['at'], catalogue: Catalogue): ApiUse[] {
  const lineAt = lineFinder(text);
  const uses = literalsIn(text, catalogue).flatMap(({ beside, ...name }) => {
    // Where branches give it several kinds, which goes with which version is not known.
    const [kind = '', ...others] = beside?.isObject && isWhole(text, name, catalogue) ? beside.kinds : [];
    const use =
      name.form === 'apiVersion' &&
      apiUseOf(`${name.group}/${name.version}`, others.length > 0 ? '' : kind, catalogue);
    return use ? { ...use, at, line: lineAt(name.offset) } : [];
  });
  return uniqueBy(uses, ({ group, version, kind }) => `${group}/${version}/${kind}`);
}

/** The offset of the first apiVersion that is not written out, or -1. Only `isManifest` text has to have one. */
function findComputedApi(text: string, isManifest: boolean): number {
  const value = text.search(COMPUTED_VALUE);
  if (value >= 0 || !isManifest) return value;
  let offset = 0;
  for (const document of text.split(/(?=^---)/m)) {
    const isSeen = /apiVersion["']?:/.test(document) || definesTemplates(document);
    if (!isSeen && printsUnseenText(document.replace(CALL, ''))) return offset + document.indexOf('{{');
    offset += document.length;
  }
  return -1;
}

/** Reads a Go template. Nothing of its text is kept but the names of keys, variables and APIs. */
export function readBody(
  source: string,
  at: Body['at'],
  catalogue: Catalogue,
): { body: Body; apiUses: ApiUse[] } {
  const parsed = parseTemplate(source);
  const text = withoutComments(source);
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
