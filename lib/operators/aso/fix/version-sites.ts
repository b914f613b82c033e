import path from 'node:path';
import { groupBy, memoize, remember } from '../../../model/util/collections';
import type { Found } from '../../../sources/files/found';
import { isWithin } from '../../../sources/files/paths';
import { withoutComments } from '../../../sources/files/templates';
import { selectorsIn } from './selectors';
import { nameIn, type Subject } from './subject';
import type { Place, TextFile } from './text-file';

const HELPERS = /^_/;

/** Where the name of a version stands. */
export interface Site extends Place {
  start: number;
}

export function siteKey({ file, start }: Site): string {
  return `${start} ${file.real}`;
}

export const selectorsOf = remember((file: TextFile) => selectorsIn(file.mappings()));

/** Each place outside a comment where a file names a version. */
export const sitesIn = remember((file: TextFile) =>
  memoize((version: string): Site[] => {
    if (!file.text.includes(version)) return [];
    const matches = withoutComments(file.text).matchAll(new RegExp(`\\b${version}\\b`, 'g'));
    return [...matches].map(({ index }) => ({ file, start: index, line: file.lineAt(index) }));
  }),
);

/** Nothing where the text is not the value, as in a quoted string. */
export function siteOfObject(file: TextFile, { value, apiVersionOffset }: Found): Site[] {
  const [offset, apiVersion] = [apiVersionOffset(), String(value.apiVersion)];
  if (offset === null || !file.text.startsWith(apiVersion, offset)) return [];
  return [{ file, start: offset + apiVersion.indexOf('/') + 1, line: file.lineAt(offset) }];
}

/** Those that are neither an object's own nor a selector's: in values, variables and actions. */
const looseSitesIn = remember((file: TextFile) =>
  memoize((version: string): Site[] => {
    const sites = sitesIn(file)(version);
    if (sites.length === 0) return [];
    const taken = new Set([
      ...file.objects().flatMap((found) => siteOfObject(file, found).map(({ start }) => start)),
      ...selectorsOf(file).map(({ versionSpan }) => versionSpan.start),
    ]);
    return sites.filter(({ start }) => !taken.has(start));
  }),
);

const objectsByLine = remember((file: TextFile) =>
  groupBy(file.objects(), (found) => `${found.lineOf(['apiVersion'])} ${String(found.value.kind)}`),
);

/**
 * Where a person would change an object's version. Helm does not say which of several equal values a template
 * has read, so `isWide` takes all that the file has.
 */
export function sitesOf(subject: Subject, isWide: boolean): Site[] {
  const { found, version, environment, placeOf, written } = subject;
  const { file, line } = placeOf(['apiVersion']);
  if (written) return siteOfObject(file, written);
  const onLine = objectsByLine(file).get(`${line} ${String(found.value.kind)}`) ?? [];
  const alike = onLine.filter(({ value }) => value.apiVersion === found.value.apiVersion);
  const own = alike.find(({ value }) => nameIn(found.value).includes(nameIn(value))) ?? alike[0];
  if (own) return siteOfObject(file, own);

  const loose = looseSitesIn(file)(version.name);
  const near = sitesIn(file)(version.name).filter((site) => site.line === line);
  if (near.length > 0 && !isWide) return near;
  if (near.length + loose.length > 0) return [...new Set([...near, ...loose])];
  const helpers = [...environment.files]
    .filter(({ real }) => HELPERS.test(path.basename(real)))
    .flatMap((helper) => sitesIn(helper)(version.name));
  const inChart = helpers.filter((site) => isWithin(path.dirname(site.file.real), file.real));
  return inChart.length > 0 ? inChart : helpers;
}
