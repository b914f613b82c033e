import type { Catalogue } from '../../catalogue/catalogue';
import { fillActions } from '../../model/go-template';
import { splitLines } from '../../model/util/lines';
import { apiNamesIn, type ApiName } from './api-names';

const KEY_LINE = /^((?:[ \t]|- )*)["']?([\w.-]+)["']?[ \t]*(?:=>|:=|[:=]|\{(?![{%]))[ \t]*/;
// The end of a document or a bracket, and either end of a here-document.
const BOUNDARY = /^\s*(?:---|EOF|[\])]|\}(?!\}))|<<-? ?["']?[A-Z]/;
const KEY_BEFORE = /api_?version\\?["']?[ \t]*(?::=|=>|[:=]+)[ \t]*\\?["']?$/i;
const KIND = /\bkind\\?["']?[ \t]*(?:=>|[:=]+)[ \t]*\\?["']?([A-Z][\w.-]*)(?![\w.$-]|\{\{)/i;
const NAME = /(?<![\w./-])name["']?[ \t]*(?:: *["']?|= *["'])([a-z\d][a-z\d.-]*)(?:["']|[ \t]*$)/m;
const BODY_KEYS = ['metadata', 'spec', 'definition', 'resourcedefinition'];
const KEY_LENGTH = 60;

/** Its keys are in lower case, without underscores. The branches of an `if` can give a key several lines. */
export interface Mapping {
  column: number;
  lines: Map<string, string[]>;
  lastKey: string;
  metadata?: Mapping;
}

/** The mappings that indentation shows, by the offset of each of their values. */
export function mappingsIn(text: string): Map<number, Mapping> {
  const mappings = new Map<number, Mapping>();
  const open: Mapping[] = [];
  const close = (ends: (mapping: Mapping) => boolean): void => {
    for (let top = open.at(-1); top && ends(top); top = open.at(-1)) open.pop();
  };
  let end = 0;
  for (const whole of splitLines(fillActions(text, { comment: ' ', silent: '\0' }))) {
    end += whole.length;
    const line = whole.replace(/^[ \t]*\0+|^\0+[ \t]*/, '');
    if (BOUNDARY.test(line))
      close(({ column }) => column > line.search(/\S/) - Number(/^\s*[\w-]/.test(line)));
    const [lead, margin = '', written = ''] = KEY_LINE.exec(line) ?? [];
    if (lead === undefined) continue;

    const [column, key] = [margin.length, written.toLowerCase().replaceAll('_', '')];
    const startsAnew = ({ lines, lastKey }: Mapping): boolean =>
      margin.includes('-') || (['apiversion', 'kind'].includes(key) && lines.has(key) && lastKey !== key);
    close((top) => top.column > column || (top.column === column && startsAnew(top)));
    const outer = open.at(-1);
    const mapping: Mapping = outer?.column === column ? outer : { column, lines: new Map(), lastKey: key };
    if (mapping !== outer) open.push(mapping);
    if (mapping !== outer && outer?.lastKey === 'metadata') outer.metadata ??= mapping;
    const lines = mapping.lines.get(key) ?? [];
    lines.push(line);
    mapping.lines.set(key, lines);
    mapping.lastKey = key;
    mappings.set(end - line.length + lead.length, mapping);
  }
  return mappings;
}

/** A key's first value, as it is written. */
export function valueOf(mapping: Mapping | undefined, key: string): string | undefined {
  const value = mapping?.lines.get(key)?.[0]?.replace(KEY_LINE, '').replace(/\s#.*/s, '');
  return value
    ?.replace(/[\s\0]+/g, ' ')
    .trimEnd()
    .replace(/^(["'])(.*)\1,?$/, '$2');
}

export function hasBodyKey({ lines }: Mapping): boolean {
  return BODY_KEYS.some((key) => lines.has(key));
}

export interface Literal extends ApiName {
  /** Only a name that is the value of an `apiVersion` has what stands beside it. */
  beside?: {
    kinds: string[];
    /** Whether it is an object's, and not that of a reference or a variable. */
    isObject: boolean;
    metadata: Record<'name' | 'namespace', string | undefined>;
    /** The name, if no part of it is computed. */
    plainName: string | undefined;
  };
}

function besideOf(text: string, name: ApiName, mapping: Mapping | undefined): Literal['beside'] {
  const before = text.slice(Math.max(0, name.offset - KEY_LENGTH * 2), name.offset);
  const after = text.slice(name.offset, name.offset + KEY_LENGTH * 3);
  const key = KEY_BEFORE.exec(before)?.[0];
  if (key === undefined) return undefined;
  const { lines = new Map<string, string[]>(), metadata } = mapping ?? {};
  // Failing a line of its own, the kind stands on the same line, between the nearest braces.
  const near = lines.get('kind') ?? [`${before.split(/[\n{}]/).at(-1)}${after.split(/[\n{}]/)[0]}`];
  const kinds = [...new Set(near.flatMap((line) => KIND.exec(line)?.[1] ?? []))];
  const hasName = lines.has('name') || near.some((line) => /\bname["']?[ \t]*[:=]/.test(line));
  const hasKind = kinds.length > 0 || lines.has('kind');
  return {
    kinds,
    isObject: (mapping && hasBodyKey(mapping)) || (hasKind && !hasName && !key.includes('==')),
    metadata: { name: valueOf(metadata, 'name'), namespace: valueOf(metadata, 'namespace') },
    plainName: NAME.exec([lines.get('metadata'), metadata?.lines.get('name')].flat().join(''))?.[1],
  };
}

/** The API names in a template or a program of any language, less its comments, with the kind and name beside each. */
export function literalsIn(text: string, catalogue: Catalogue): Literal[] {
  const names = apiNamesIn(text, catalogue);
  if (names.length === 0) return [];
  const mappings = mappingsIn(text);
  return names.map((name) => {
    // A quote may stand between.
    const mapping = mappings.get(name.offset) ?? mappings.get(name.offset - 1);
    return { ...name, beside: besideOf(text, name, mapping) };
  });
}

/** Whether it is a whole API version of the operator's, if a misspelt one: no action or variable goes on with it. */
export function isWhole(
  text: string,
  { form, group, version, offset }: ApiName,
  catalogue: Catalogue,
): boolean {
  const end = offset + `${group}/${version}`.length;
  const goesOn = /^(?:\$|\{\{(?!-? *(?:end|else)\b))/.test(text.slice(end, end + KEY_LENGTH));
  return form === 'apiVersion' && version !== '' && !goesOn && catalogue.hasApi(group, version);
}
