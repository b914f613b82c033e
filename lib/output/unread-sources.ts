import { dayOf } from '../engine/report/waivers';
import type { Report } from '../model/report';
import { isUnder, isUnread, projectOf } from '../model/unread-source';
import { compareText } from '../model/util/collections';

const MONTHS_ACCEPTED = 6;
const REASON = 'It has no bearing on ASO resources.';
const PLAIN = /^[a-z][\w./ -]*(?::\/\/[\w./-]+)?$/i;

export const HOW_TO_ACCEPT =
  'To accept those that have no bearing on ASO resources, add them to .aso-ready.yaml:';

/** The fewest lines that accept all that is unread. None where nothing is. */
export function linesToAccept(
  { gaps, waivers }: Pick<Report, 'gaps' | 'waivers'>,
  now = new Date(),
): string[] {
  const projects = new Set(gaps.filter(isUnread).map(({ subject }) => projectOf(subject)));
  const prefixes: string[] = [];
  for (const project of [...projects].sort((left, right) => left.length - right.length))
    if (!prefixes.some((prefix) => isUnder(prefix, project))) prefixes.push(project);
  if (prefixes.length === 0) return [];
  const expires = dayOf(new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + MONTHS_ACCEPTED + 1, 0)));
  return [
    // YAML allows a key once.
    waivers.some(({ url }) => url) ? '# under unreadSources:' : 'unreadSources:',
    ...prefixes
      .sort(compareText)
      .map(
        (url) =>
          `  - { url: ${PLAIN.test(url) ? url : JSON.stringify(url)}, reason: ${REASON}, expires: ${expires} }`,
      ),
  ];
}
