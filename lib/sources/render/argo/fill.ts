import { actionsIn, type Action } from '../../../model/go-template';
import { memoize } from '../../../model/util/collections';
import { valuesAt } from '../../../model/util/field-path';
import { isObject } from '../../../model/util/json';
import type { Build } from '../build';
import { at, type Located, type Part, type Place } from '../located';
import { execute, operandsOf, type Execution } from './go-template';
import { flatten, type Parameters } from './parameters';
import { scalarText } from './scalar';
import { holdsUnknown, UNKNOWN } from './unknown';

const TAG = /\{\{(.*?)\}\}/gs;
const PLAIN_FIELD = /\{\{\s*((?:\.[A-Za-z_]\w*)+)\s*\}\}/g;
const KEY = /^[\s-]*["']?([\w./-]+)["']?:/;

/** How one ApplicationSet fills its templates. */
export interface Templating {
  isGo: boolean;
  build: Build;
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return value.includes('{{') ? change(value) : value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [mapStrings(key, change), mapStrings(item, change)]),
  );
}

/** The keys of each field that an action reads, taken to start at the parameters. No keys is all of them. */
function fieldsIn(action: Action): string[][] {
  return operandsOf(action).flatMap((tokens) => {
    const [{ type, text }] = tokens;
    if (type !== 'field' && text !== '$' && text !== '.') return [];
    return [tokens.filter((own) => own.type === 'field').map((own) => own.text.slice(1))];
  });
}

/** Null where it takes Go's engine. */
function fillDirectly(text: string, parameters: Parameters, isGo: boolean): string | null {
  const { value, isOpen } = parameters;
  if (!isGo)
    return text.replace(TAG, (tag, key: string) => {
      const found = flatten(parameters).get(key.trim());
      return found ? scalarText(found.value) : isOpen ? UNKNOWN : tag;
    });
  const valueOf = (keys: string[]): unknown => valuesAt(value, keys)[0] ?? (isOpen ? UNKNOWN : undefined);
  const actions = [...actionsIn(text)];
  const read = actions
    .flatMap(fieldsIn)
    .map((keys) => (isOpen && keys.length === 0 ? UNKNOWN : valueOf(keys)));
  if (!text.replace(PLAIN_FIELD, '').includes('{{') && read.every((own) => typeof own === 'string'))
    return text.replace(PLAIN_FIELD, (_, field: string) => String(valueOf(field.split('.').slice(1))));
  // Helm has nothing like Argo CD's `slugify`.
  const isBeyondHelm = actions.some(({ tokens }) => tokens.some((token) => token.text === 'slugify'));
  return isBeyondHelm || holdsUnknown(read) ? UNKNOWN : null;
}

function parametersIn(text: string, parameters: Parameters, isGo: boolean): Located[] {
  if (!isGo)
    return [...text.matchAll(TAG)].flatMap(([, key = '']) => flatten(parameters).get(key.trim()) ?? []);
  return [...actionsIn(text)]
    .filter(({ type }) => type === 'printing')
    .flatMap(fieldsIn)
    .map((keys) => at(parameters, ...keys))
    .filter(({ value }) => value !== undefined && typeof value !== 'object');
}

/** The parameter that a string, or a line of it, has from its template; or else the template itself. */
function placeOfFilled(
  template: Located,
  filled: string,
  parameters: Parameters,
  isGo: boolean,
  part?: Part,
): Place {
  const text = String(template.value);
  if (!part?.within) return (parametersIn(text, parameters, isGo).at(-1) ?? template).placeOf([]);
  const [lines, filledLines] = [text.split('\n'), filled.split('\n')];
  const line = filledLines[part.within - 1] ?? '';
  const key = KEY.exec(line)?.[1];
  const index = [
    lines.length === filledLines.length && KEY.exec(lines[part.within - 1] ?? '')?.[1] === key
      ? part.within - 1
      : -1,
    lines.indexOf(line),
    lines.findIndex((own) => key && KEY.exec(own)?.[1] === key),
  ].find((own) => own >= 0);
  // A line that the template lacks was printed from a structure, or is a line of a parameter.
  const source =
    index === undefined
      ? [...flatten(parameters)].find(
          ([name, { value }]) => `.${name}`.endsWith(`.${key}`) && line.includes(String(value)),
        )?.[1]
      : parametersIn(lines[index] ?? '', parameters, isGo).findLast(({ value }) =>
          line.includes(String(value)),
        );
  if (source) return source.placeOf([]);
  const whole =
    index === undefined &&
    parametersIn(text, parameters, isGo).find(({ value }) => String(value).includes(line));
  if (whole) return whole.placeOf([], { within: String(whole.value).split('\n').indexOf(line) + 1 });
  return template.placeOf([], { within: (index ?? 0) + 1 });
}

/** A template once for each set of parameters. Each of its strings and keys is filled by itself. */
export async function fill(
  template: Located,
  sets: Parameters[],
  { isGo, build }: Templating,
): Promise<Located[]> {
  const executions: Execution[] = [];
  const fillers = sets.map((parameters) =>
    memoize((text: string): string | number => {
      const direct = fillDirectly(text, parameters, isGo);
      return direct ?? executions.push({ template: text, data: parameters.value }) - 1;
    }),
  );
  // The first pass only gathers what Helm has to run.
  for (const filler of fillers) mapStrings(template.value, (text) => String(filler(text)));
  const executed = await execute(executions, build);
  return sets.map((parameters, index) => {
    const value = mapStrings(template.value, (text) => {
      const result = fillers[index]?.(text) ?? text;
      return typeof result === 'string' ? result : (executed[result] ?? '');
    });
    return {
      value,
      placeOf(path, part) {
        const written = at(template, ...path);
        return typeof written.value === 'string' && written.value.includes('{{') && !part?.isKey
          ? placeOfFilled(written, String(valuesAt(value, path)[0]), parameters, isGo, part)
          : template.placeOf(path, part);
      },
    };
  });
}
