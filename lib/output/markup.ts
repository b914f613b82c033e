import { printable } from '../model/util/words';

/** HTML or XML that is safe to put in more of it. */
export interface Markup {
  source: string;
}

export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Besides control characters, XML 1.0 forbids lone surrogates and these two, even as references. */
const FORBIDDEN = /[\p{Cs}\ufffe\uffff]/gu;

function escape(words: string): string {
  return printable(words)
    .replace(FORBIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16)}`)
    .replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return typeof content === 'object' ? content.source : escape(String(content));
}

/** A template whose values are text, in an element or a quoted attribute, unless they are markup themselves. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return { source: literals.map((literal, index) => literal + render(values[index])).join('') };
}

/** Each on a line of its own. In a value, a line break is spelt out like any other control character. */
export function onLines(lines: Content[]): Markup {
  return { source: lines.map(render).join('\n') };
}
