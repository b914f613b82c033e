import { once, remember } from '../../../model/util/collections';
import { valuesAt, type FieldPath } from '../../../model/util/field-path';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { at, parseFile, textOf, type Located, type Part, type Place } from '../located';
import type { SourceFile } from '../repository';
import { chartsIn, templatesOf, type Chart } from './chart';

/** Finds an object in the chart. `template` is the file that Helm names, where it does. */
export interface Locator {
  (value: JsonObject, template?: SourceFile): { isSure: boolean; placeOf: Located['placeOf'] };
  chart: Chart;
}

interface Line extends Place {
  key: string | undefined;
  text: string;
}

/** A value of the chart's, of any type. */
type Setting = Located & { path: FieldPath };

const KEY = /^[\s-]*["']?([\w./-]+)["']?:(?:\s|$)/;

/** Its lines, cut where a document or a named template begins. */
const sectionsOf = remember((file: SourceFile): Line[][] => {
  const sections: Line[][] = [[]];
  for (const [index, text] of textOf(file).split('\n').entries()) {
    if (/^---|\{\{-?\s*define\b/.test(text)) sections.push([]);
    if (!/^\s*#/.test(text)) sections.at(-1)?.push({ file, line: index + 1, key: KEY.exec(text)?.[1], text });
  }
  return sections;
});

function settingsIn(located: Located, path: FieldPath = []): Setting[] {
  const { value } = located;
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value));
  return [{ ...located, path }, ...keys.flatMap((key) => settingsIn(at(located, key), [...path, key]))];
}

function sectionOf(value: JsonObject, files: SourceFile[]): Line[] | undefined {
  const has = (lines: Line[], key: string, word: unknown): boolean =>
    lines.some((own) => own.key === key && own.text.split(/[\s"']+/).includes(String(word)));
  const isTop = ({ text }: Line): boolean => !/^\s/.test(text);
  const alike = files.flatMap(sectionsOf).filter((lines) => has(lines.filter(isTop), 'kind', value.kind));
  const literalsOf = (lines: Line[]): string[] =>
    lines
      .find(({ key }) => key === 'name')
      ?.text.replace(KEY, '')
      .split(/\{\{.*?\}\}|["'\s]/) ?? [];
  const name = String(asObject(value.metadata).name);
  const score = (lines: Line[]): number =>
    Number(has(lines, 'apiVersion', value.apiVersion)) +
    (literalsOf(lines).every((own) => name.includes(own)) ? 2 + 2 * literalsOf(lines).join('').length : 0);
  return alike.toSorted((left, right) => score(right) - score(left))[0];
}

/** The lines with a field's key, below those of the keys above it as far as the template has them. */
function linesOf(field: FieldPath, section: Line[]): { lines: Line[]; nearest?: Line } {
  let [rest, nearest]: [Line[], Line | undefined] = [section, undefined];
  const keys = field.filter((key) => typeof key === 'string');
  for (const key of keys.slice(0, -1)) {
    const index = rest.findIndex((own) => own.key === key);
    if (index >= 0) [rest, nearest] = [rest.slice(index + 1), rest[index]];
  }
  const lines = rest.filter(({ key }) => key === keys.at(-1));
  return { lines: keys.length === 1 ? lines.filter(({ text }) => !/^\s/.test(text)) : lines, nearest };
}

function placeOfField(
  value: JsonObject,
  section: Line[],
  settings: Setting[],
  field: FieldPath,
  part?: Part,
): Place | undefined {
  const [wanted] = valuesAt(value, field);
  const { lines, nearest } = linesOf(field, section);
  const inner = typeof wanted === 'string' ? (wanted.split('\n')[(part?.within ?? 0) - 1] ?? '') : '';
  const innerKey = KEY.exec(inner)?.[1];
  if (innerKey && lines[0] && !settings.some((own) => own.value === wanted)) {
    // A line of YAML in a string, such as an Application's values, is sought like a field below it.
    const block = { [innerKey]: inner.replace(KEY, '').replace(/^\s*["']?|["']?\s*$/g, '') };
    const below = section.slice(section.indexOf(lines[0]) + 1);
    return placeOfField({ '|': block }, below, settings, ['|', innerKey]) ?? lines[0];
  }
  // Of an apiVersion, it is the version that one would change.
  const printed = String(wanted);
  const text = field.join() === 'apiVersion' ? printed.replace(/.*\//, '') : printed;
  const literal = lines.find((line) => line.text.includes(text));
  if (wanted === undefined || literal || (lines[0] && (part?.isKey || typeof wanted === 'object')))
    return literal ?? lines[0] ?? nearest;

  const key = field.findLast((own) => typeof own === 'string');
  const lastKeyOf = ({ path }: Setting): unknown => path.findLast((own) => typeof own === 'string');
  const equal = settings.filter((own) =>
    typeof wanted === 'object'
      ? typeof own.value === 'object' && lastKeyOf(own) === key
      : [printed, text].includes(String(own.value)),
  );
  const isRead = (own: Setting): boolean =>
    lines.some((line) => line.text.includes(`.${String(lastKeyOf(own))}`));
  const setting = equal.find(isRead) ?? equal.find((own) => lastKeyOf(own) === key) ?? equal[0];
  return setting?.placeOf([], part) ?? lines[0] ?? nearest;
}

/** Helm tells only the template, so a field is sought there, and then among the values. Those are the highest first. */
export function locatorOf(chart: Chart, values: Located[]): Locator {
  const settings = once(() => {
    const defaults = chartsIn(chart).flatMap((own) => {
      const file = own.files.get('values.yaml');
      return own.defaults ?? (file ? parseFile(file).documents : []);
    });
    return [...values, ...defaults].flatMap((own) => settingsIn(own));
  });
  function locate(value: JsonObject, template?: SourceFile): ReturnType<Locator> {
    const all = templatesOf(chart);
    // What the template does not spell out stands in a named template, or whole among the values.
    const own = sectionOf(value, template ? [template] : all);
    const whole = own
      ? undefined
      : settings().filter((setting) => isObject(setting.value) && setting.value.kind === value.kind);
    const given =
      whole?.find(
        (setting) => asObject(asObject(setting.value).metadata).name === asObject(value.metadata).name,
      ) ?? whole?.[0];
    if (given) return { isSure: true, placeOf: given.placeOf };
    const found =
      own ??
      sectionOf(
        value,
        all.filter(({ name }) => /\/_[^/]*$/.test(name)),
      );
    const file = template ?? chart.files.get('Chart.yaml')!;
    const section = found ?? (template ? sectionsOf(template).flat() : []);
    const start = linesOf(['apiVersion'], section).lines;
    const first = start.find(({ text }) => text.includes(String(value.apiVersion))) ??
      start[0] ?? { file, line: 1 };
    return {
      isSure: found !== undefined,
      placeOf(field, part) {
        const place =
          field.length === 0 ? first : (placeOfField(value, section, settings(), field, part) ?? first);
        return 'text' in place ? { file: place.file, line: place.line } : place;
      },
    };
  }
  return Object.assign(locate, { chart });
}
