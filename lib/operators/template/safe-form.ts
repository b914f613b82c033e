import type { KeyRead } from './details';
import { EACH } from './go-template/scope';

function quoted(keys: string[]): string {
  return keys.map((key) => JSON.stringify(key)).join(' ');
}

/** Put together from its parts, since the text around it may be secret. */
export function expressionOf({ base, fields, needsStrictMode }: KeyRead): string {
  return needsStrictMode ? [base, ...fields].join('.') : `index ${base || '.'} ${quoted(fields)} …`;
}

function lookUp(map: string, keys: string[]): string {
  return keys.length === 1 ? `get ${map} ${quoted(keys)}` : `dig ${quoted(keys)} "" ${map}`;
}

/** The same read in a form that yields an empty string where a key is absent. */
export function safeFormOf({ path, base, fields, needsStrictMode }: KeyRead): string {
  const [top, ...keys] = path ?? [];
  const root = base === '' && path?.length === fields.length ? '' : '$';
  // Sprig's functions refuse a map of strings, which the labels may be.
  if (top === 'instance' && keys[0] === 'labels')
    return `index ${root}.instance.labels ${quoted(keys.slice(1, 2))} | default ""`;
  if (!needsStrictMode) return `dig ${quoted(fields)} … "" ${base || '.'}`;
  const isNamed = top === 'parameters' && keys.length > 0 && !keys.includes(EACH);
  return isNamed ? lookUp(`${root}.parameters`, keys) : lookUp(base || '.', fields);
}
