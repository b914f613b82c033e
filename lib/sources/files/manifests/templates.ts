import { splitLines } from '../../../model/util/lines';

// Neither may run across the start of another, so that an unclosed one costs no more than its own length.
const ACTION = /\{\{(?:(?!\{\{|\}\})[^])*\}\}/g;
const TEMPLATE_COMMENT = /\{\{-?\s*\/\*(?:(?!\{\{-?\s*\/\*|\*\/)[^])*\*\/\s*-?\}\}/g;
const VARIABLE = /\$\{[^{}\n]*\}/g;

const SILENT_ACTION =
  /^\{\{-?\s*(?:(?:if|else|end|range|with|define|block|break|continue|fail)\b|\$\w+\s*:?=)/;
const HELM_ACTION = /\.(?:Values|Release|Chart|Files|Capabilities)\b|^\{\{-?\s*(?:include|tpl)\s/;
const KEY_LINE = /^((?:[ \t]|- )*)["']?([\w.-]+)["']?:(?:[ \t]+|\s*$)/;
const YTT_CODE = /^(?:[^#"']*[:-] +)?#@(?: |[a-z]+\/[a-z]|(?:if|for)\b)/;
const PAIR_KEYS = ['apiVersion', 'kind'];

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

function actionsIn(text: string): string[] {
  return text.includes('{{') ? (text.match(ACTION) ?? []) : [];
}

/** A plain manifest may well mention an action in a comment. */
function actionsOutsideComments(text: string): string[] {
  return text.includes('{{') ? actionsIn(text.replace(/(^|\s)#.*/g, '')) : [];
}

export function hasActions(text: string): boolean {
  return actionsOutsideComments(text).length > 0;
}

/** Alert rules and API Management policies use the same braces for ends of their own. */
export function hasHelmActions(text: string): boolean {
  return actionsOutsideComments(text).some((action) => HELM_ACTION.test(action));
}

/** The text with each placeholder as one plain word of its length. Null if an action could add or leave out lines. */
export function outlineOf(text: string): string | null {
  const addsLines = (action: string): boolean =>
    SILENT_ACTION.test(action) || /\n|indent|toYaml/.test(action);
  if (/^[ \t]*\{\{/m.test(text) || actionsIn(text).some(addsLines)) return null;
  const word = (placeholder: string): string => 'x'.repeat(placeholder.length);
  return text.replace(ACTION, word).replace(VARIABLE, word);
}

/** The text at the same offsets, less the comments and actions that print nothing at the ends of a line. */
function printedPart(text: string): string {
  return text
    .replace(TEMPLATE_COMMENT, blank)
    .replace(ACTION, (action) => (SILENT_ACTION.test(action) ? action.replace(/[^\r\n]/g, '\0') : action));
}

/** Whether it prints something at the left margin that it takes from elsewhere, such as a whole object. */
export function printsUnseenText(text: string): boolean {
  const lines = splitLines(printedPart(text).replaceAll('\0', ''));
  const printsAtMargin = (line: string): boolean => /^\s*\{\{/.test(line) && !/indent\s+[1-9]/.test(line);
  return lines.some(printsAtMargin);
}

/** ytt's code stands in comments, so its templates parse. One that a block of text merely carries does not count. */
export function isYttTemplate(text: string): boolean {
  if (!text.includes('#@')) return false;
  let blockColumn = Infinity;
  return splitLines(text).some((line) => {
    const column = line.search(/\S/);
    if (column < 0 || column > blockColumn) return false;
    blockColumn = /[:-] [|>][-+\d]{0,2}$/.test(line.trimEnd()) ? column : Infinity;
    return YTT_CODE.test(line.trimStart());
  });
}

export function definesTemplates(text: string): boolean {
  return /\{\{-?\s*define\b/.test(text);
}

export interface Written {
  text: string;
  offset: number;
}

/** The actions that are no comments. */
export function placedActions(text: string): Written[] {
  if (!text.includes('{{')) return [];
  return Array.from(text.replace(TEMPLATE_COMMENT, blank).matchAll(ACTION), ({ 0: action, index }) => ({
    text: action,
    offset: index,
  }));
}

/** The keys of one mapping in a template. The branches of an `if` can give a key several values. */
export interface Sketch {
  column: number;
  values: Map<string, Written[]>;
  lastKey: string;
  metadata?: Sketch;
}

function valueAt(line: string, from: number, lineOffset: number): Written {
  const rest = line
    .slice(from)
    .replace(/\s#.*/s, '')
    .replace(/[\s\0]+/g, ' ')
    .trimEnd();
  const quoted = /^(["'])(.*)\1,?$/.exec(rest)?.[2];
  return { text: quoted ?? rest, offset: lineOffset + from + (quoted === undefined ? 0 : 1) };
}

/** The mappings of a text that does not parse, as far as its lines and their indentation show them. */
export function sketchMappings(text: string): Sketch[] {
  const sketches: Sketch[] = [];
  const open: Sketch[] = [];
  let end = 0;
  for (const whole of splitLines(printedPart(text))) {
    end += whole.length;
    const line = whole.replace(/^[ \t]*\0+|^\0+[ \t]*/, '');
    const [lead, margin = '', key = ''] = KEY_LINE.exec(line) ?? [];
    if (/^\s*---/.test(line)) open.length = 0;
    if (lead === undefined) continue;

    const column = margin.length;
    const endsHere = ({ column: own, values, lastKey }: Sketch): boolean =>
      own > column ||
      (own === column &&
        (margin.includes('-') || (PAIR_KEYS.includes(key) && values.has(key) && lastKey !== key)));
    for (let top = open.at(-1); top && endsHere(top); top = open.at(-1)) open.pop();

    const outer = open.at(-1);
    const sketch: Sketch = outer?.column === column ? outer : { column, values: new Map(), lastKey: key };
    if (sketch !== outer) {
      if (outer?.lastKey === 'metadata') outer.metadata ??= sketch;
      open.push(sketch);
      sketches.push(sketch);
    }
    const values = sketch.values.get(key) ?? [];
    values.push(valueAt(line, lead.length, end - line.length));
    sketch.values.set(key, values);
    sketch.lastKey = key;
  }
  return sketches;
}
