import { RE2JS } from 're2js';
import { UserError } from '../../../model/util/user-error';

/** A variable's value, undefined if it is not set, or null if that is not known. */
export type Lookup = (name: string) => string | undefined | null;

const MAX_NESTING = 20;
const MAX_CHARACTERS = 2 ** 25;
const HEAD = /^(#?)([A-Za-z_]\w*)(:[-=+?]|=|\^\^?|,,?|##?|%%?|\/[/#%]?|:|$)/;

function globMatches(pattern: string, text: string): boolean {
  const source = pattern.replace(/\[[^\]]+\]|[^]/g, (part) =>
    part === '*' ? '.*' : part === '?' ? '.' : part.length > 1 ? part : RE2JS.quote(part),
  );
  return RE2JS.compile(source).matches(text);
}

function trim(value: string, pattern: string, operator: string): string {
  const lengths = [...Array(value.length + 1).keys()];
  const isPrefix = operator.startsWith('#');
  const fits = (length: number): boolean =>
    globMatches(pattern, isPrefix ? value.slice(0, length) : value.slice(value.length - length));
  const cut = (operator.length > 1 ? lengths.findLast(fits) : lengths.find(fits)) ?? 0;
  return isPrefix ? value.slice(cut) : value.slice(0, value.length - cut);
}

function replace(value: string, argument: string, operator: string): string {
  const [sought = '', ...rest] = argument.split(/(?<!\\)\//).map((part) => part.replaceAll('\\/', '/'));
  const put = rest.join('/');
  if (operator === '/#') return value.startsWith(sought) ? put + value.slice(sought.length) : value;
  if (operator === '/%')
    return value.endsWith(sought) ? value.slice(0, value.length - sought.length) + put : value;
  return operator === '//' ? value.replaceAll(sought, () => put) : value.replace(sought, () => put);
}

function apply(value: string, operator: string, argument: string): string {
  if (operator === '') return value;
  if (operator === ':') {
    const [, start, length = Infinity] = /^(\d+)(?::(\d+))?$/.exec(argument) ?? [];
    return start ? value.slice(Number(start)).slice(0, Number(length)) : value;
  }
  if (/^[\^,]/.test(operator)) {
    const end = operator.length > 1 ? value.length : 1;
    return value.slice(0, end)[operator.startsWith('^') ? 'toUpperCase' : 'toLowerCase']() + value.slice(end);
  }
  if (/^[#%]/.test(operator)) return trim(value, argument, operator);
  // Unlike in a shell, all other forms only give a default.
  return operator.startsWith('/') ? replace(value, argument, operator) : value || argument;
}

function endOfBraces(text: string, start: number): number {
  const braces = /\$\{|\}/g;
  braces.lastIndex = start;
  for (let depth = 1, match = braces.exec(text); match; match = braces.exec(text)) {
    depth += match[0] === '}' ? -1 : 1;
    if (depth === 0) return match.index;
    if (depth > MAX_NESTING) break;
  }
  throw new UserError('A ${ is not closed, so Flux cannot substitute. Write $${ for one that is no variable');
}

function expand(body: string, lookup: Lookup): string | null {
  const [head, length, name = '', operator = ''] = HEAD.exec(body) ?? [];
  const value = head === undefined ? null : lookup(name);
  if (value === null || (value === undefined && !/^(:[-=+?]|=)$/.test(operator))) return null;
  const argument = envsubst(body.slice(head?.length), lookup);
  return length ? String(value?.length) : apply(value ?? '', operator, argument);
}

/** Flux's substitution. A variable stays as it is written where its value is unknown, or is not set and has no default. */
export function envsubst(text: string, lookup: Lookup): string {
  let [result, done] = ['', 0];
  const signs = /\$[${]/g;
  for (let match = signs.exec(text); match; match = signs.exec(text)) {
    const end = match[0] === '$$' ? match.index + 1 : endOfBraces(text, signs.lastIndex);
    const own = match[0] === '$$' ? '$' : expand(text.slice(signs.lastIndex, end), lookup);
    result += text.slice(done, match.index) + (own ?? text.slice(match.index, end + 1));
    if (result.length > MAX_CHARACTERS) throw new UserError('Its variables expand past the limit of 32 MB');
    signs.lastIndex = done = end + 1;
  }
  return result + text.slice(done);
}
