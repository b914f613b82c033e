import type { Comparison, FieldChange } from '../../catalogue/changelog/types';
import { describe } from '../../catalogue/changelog/wording';
import { groupBy } from '../../model/util/collections';
import { count } from '../../model/util/words';
import { bullets, code, text } from '../markdown-text';

/** What can break a manifest comes first. */
const SECTIONS: [title: string, changes: FieldChange['change'][]][] = [
  ['Removed', ['removed']],
  ['Retyped', ['retyped']],
  ['Newly required', ['required']],
  ['Changed values or limits', ['values', 'limit']],
  ['No longer required', ['optional']],
  ['Added', ['added']],
];

/** Under a title that already says what happened. */
function changeLine(change: FieldChange): string {
  const path = code(change.path);
  if (change.change === 'required' || change.change === 'optional') return path;
  if (change.change !== 'added' && change.change !== 'removed') return `${path}: ${describe(change, code)}`;
  const required = change.change === 'added' && change.isRequired ? ', **required**' : '';
  return `${path} (${text(change.type)}${required})`;
}

/** One long pattern can change on dozens of references at once, so it is told once. */
export function changeList(changes: FieldChange[], lineOf: (change: FieldChange) => string): string {
  const groups = groupBy(changes, (change) =>
    change.change === 'limit' && change.limit === 'pattern' ? change.summary : change,
  );
  return bullets(
    [...groups.values()].map((alike) => {
      if (alike.length === 1) return lineOf(alike[0]);
      const paths = alike.map(({ path }) => `\n  - ${code(path)}`).join('');
      return `On ${alike.length} fields: ${describe(alike[0], code)}${paths}`;
    }),
  );
}

export function tally({ changes }: Comparison): string {
  if (changes.length === 0) return 'no field changes';
  const breaking = changes.filter(({ isBreaking }) => isBreaking).length;
  return `${count(changes.length, 'change')}, ${breaking > 0 ? `${breaking} may break` : 'none stricter'}`;
}

export function comparisonBlocks(comparison: Comparison, heading: string): string[] {
  const { from, to, isTwin, changes } = comparison;
  const basis =
    from.release === to.release
      ? `both as in ${to.release}`
      : `no release serves both, so ${from.release} is compared with ${to.release}`;
  const lead = isTwin
    ? `The same API as ${code(from.version)}, under another prefix`
    : `Against ${code(from.version)}`;
  const sections = SECTIONS.flatMap(([title, kinds]) => {
    const own = changes.filter(({ change }) => kinds.includes(change));
    return own.length > 0 ? [`${heading} ${title}`, changeList(own, changeLine)] : [];
  });
  return [`${lead} (${basis}): ${tally(comparison)}.`, ...sections];
}
