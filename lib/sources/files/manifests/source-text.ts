import { lineFinder } from '../../../model/util/lines';
import type { Readers } from '../../operator';
import { emptyContent, type Content, type Found } from './found';
import { mentionsIn, type Mention } from './mentions';
import { isOutputText } from './outputs';
import { matchesOfName } from './references';

const UNREAD =
  'It is not plain YAML or JSON, so only its literal API versions were checked, and no fields. Leave it out with --exclude, and if it is deployed, render it and pipe that in: … | aso-ready check -';

// How far from an apiVersion the other keys of its object are looked for.
const REACH = 4000;
const KEY_REACH = 60;
const COMMENT =
  /^[ \t]*(?:#(?!@)|\/\/).*|^[ \t]*\/\*(?:(?!\/\*)[^])*?\*\/|\{#(?<!\$\{#)(?:(?!\{#)[^])*?#\}/gm;
const API_VERSION_KEY = /["']?api_?version\\?["']?[ \t]*(?::=|=>|[:=]+)[ \t]*\\?["']?$/i;
const KEY_LINE = /^([ \t-]*)["']?(\w+)["']?[ \t]*(?:=>|[:={])/;
const KIND = /\bkind\\?["']?[ \t]*(?:=>|[:=]+)[ \t]*\\?["']?([A-Z]\w*)/i;
const NAME = /(?<![\w./-])name["']?[ \t]*(?:: *["']?|= *["'])([a-z\d][a-z\d.-]*)(?:["']|[ \t]*$)/m;
// The version is computed: the group is followed by a variable, or is a string of its own.
const GROUP_ALONE =
  /(?<=api_?version["']?[ \t]{0,40}[:=] {0,40}["']?)([a-z]+\.azure\.com)\/|["']([a-z]+\.azure\.com)(?:\/?["']|\/[$%{\\])/gi;

/** The other keys of the mapping whose key begins at `start`, each with its lines, as far as indentation shows them. */
function keysBeside(text: string, start: number): Map<string, string> {
  const before = text.slice(Math.max(0, start - REACH), start).split('\n');
  const after = text
    .slice(start, start + REACH)
    .split('\n')
    .slice(1);
  const margin = before.pop() ?? '';
  const keys = new Map<string, string>();
  if (/[^ \t-]/.test(margin)) return keys;

  function collect(lines: string[], isUpward: boolean): void {
    let last = '';
    for (const line of lines) {
      const [, lead, key = ''] = KEY_LINE.exec(line) ?? [];
      const column = lead?.length ?? line.search(/\S/);
      if (column < 0 || /^\s*(\{[{%]|#@|%\{)/.test(line)) continue;
      const isSibling = lead !== undefined && column === margin.length;
      const opensItem = isSibling && lead.includes('-');
      if (column < margin.length || /^\s*(---|EOF)/.test(line) || (opensItem && !isUpward)) return;
      if (isSibling) last = key.toLowerCase();
      if (isSibling && keys.has(last)) return;
      if (isSibling || (last && !isUpward)) keys.set(last, `${keys.get(last) ?? ''}${line}\n`);
      if (opensItem) return;
    }
  }
  collect(after, false);
  if (!margin.includes('-')) collect(before.reverse(), true);
  return keys;
}

/** What stands on the same line, between the nearest braces. */
function textBeside(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - KEY_REACH * 2), offset).split(/[\n{}]/);
  return `${before.at(-1)}${text.slice(offset, offset + KEY_REACH * 3).split(/[\n{}]/)[0]}`;
}

interface Use extends Mention {
  /** Whether it is the apiVersion of an object, and not of a reference or just a value. */
  isObject: boolean;
  name?: string;
}

function useOf(text: string, mention: Mention, operators: Readers): Use {
  const { group, offset } = mention;
  const key = API_VERSION_KEY.exec(text.slice(Math.max(0, offset - KEY_REACH), offset))?.[0];
  if (key === undefined) return { ...mention, isObject: false };
  const keys = keysBeside(text, offset - key.length);
  const near = keys.get('kind') ?? textBeside(text, offset);
  const kind = KIND.exec(near)?.[1];
  const hasBody = keys.has('metadata') || keys.has('spec');
  const hasName = keys.has('name') || /\bname["']?[ \t]*[:=]/.test(near);
  return {
    ...mention,
    kind: kind && operators[0].catalogue.kind({ group, kind }) ? kind : null,
    // Without a kind or a body, it may be a variable of that name.
    isObject: hasBody || (!hasName && !key.includes('==') && (kind !== undefined || keys.has('kind'))),
    name: NAME.exec(keys.get('metadata') ?? '')?.[1],
  };
}

function sketchOf({ group, version, kind, name }: Use, line: number): Found {
  return {
    value: { apiVersion: `${group}/${version}`, kind, metadata: { name } },
    form: 'sketch',
    host: null,
    isPatch: false,
    lineOf: () => line,
    apiVersionOffset: () => null,
    place: null,
  };
}

function computedVersionAt(text: string, operators: Readers): number | undefined {
  if (!/api_?version["']?[ \t]{0,40}[:=]/i.test(text) || !/\bkind\b/i.test(text)) return undefined;
  return [...text.matchAll(GROUP_ALONE)].find((match) =>
    operators[0].catalogue.hasGroup(match[1] ?? match[2] ?? ''),
  )?.index;
}

/** The API versions of ASO's in a script, or in a template of any language. Null if it has none. */
export function scanSourceText(whole: string, file: string, operators: Readers): Content | null {
  if (!whole.includes('.azure.com') || isOutputText(whole)) return null;
  const text = whole.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' '));
  const uses = mentionsIn(text, operators)
    .map((mention) => useOf(text, mention, operators))
    // A .txt file is prose, unless it holds a manifest.
    .filter(({ isObject }) => isObject || !/\.txt$/i.test(file));
  // A script that only asks kubectl for `plural.version.group` has no fields.
  const unread =
    uses.find(({ group, offset }) => text.startsWith(group, offset))?.offset ??
    computedVersionAt(text, operators);
  if (uses.length === 0 && unread === undefined) return null;

  const lineAt = lineFinder(text);
  const content = { ...emptyContent(), documents: 1, isSourceText: true };
  if (unread !== undefined)
    content.gaps.push({
      reason: 'unrendered-template',
      subject: `${file}:${lineAt(unread)}`,
      message: UNREAD,
    });
  for (const use of uses) {
    const line = lineAt(use.offset);
    if (use.isObject && use.kind) content.objects.push(sketchOf(use, line));
    else
      for (const match of matchesOfName(use, operators))
        content.references.push({ ...match, line, isObject: use.isObject });
  }
  return content;
}
