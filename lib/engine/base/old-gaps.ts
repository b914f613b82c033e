import { isEqual } from 'es-toolkit/predicate';
import type { Tree } from '../../model/base';
import type { Gap, GapReason } from '../../model/inventory';
import { groupBy } from '../../model/util/collections';
import type { CheckedSource } from '../check';
import { notCheckedGap } from '../coverage';
import type { Lineage } from './lineage';

/** Where what was not checked is plainly the same as before. A read or a build that fails is not among them. */
const MAY_BE_OLD: GapReason[] = ['unread-source', 'unknown-kind', 'unknown-version', 'unchecked-keyword'];
/** These only while the file is unchanged, wherever it has moved. */
const IN_A_FILE: GapReason[] = ['unrendered-template', 'embedded-object', 'parse-error'];

export function gapKey({ reason, subject }: Gap, { digests }: Tree): string | null {
  const name = MAY_BE_OLD.includes(reason) ? subject : IN_A_FILE.includes(reason) && digests.get(subject);
  return name ? `${reason} ${name}` : null;
}

/** Takes each key once for each time that it is given. */
export function poolOf<Item>(
  items: Item[],
  keyOf: (item: Item) => string | null,
): (key: string | null) => Item | undefined {
  const groups = groupBy(items, keyOf);
  return (key) => (key === null ? undefined : groups.get(key)?.shift());
}

/** Those of a source's gaps that the base had, and to which the change adds nothing. */
export function oldGaps<Own extends Gap>(
  gaps: Own[],
  before: Gap[],
  { checked, lineage }: { checked: CheckedSource; lineage: Lineage },
  [base, head]: [Tree, Tree],
): Own[] {
  const changed = checked.resources.filter(
    (resource) => !isEqual(lineage.origins.get(resource)?.resource.document, resource.document),
  );
  const touched = new Set([
    ...changed.map((resource) => notCheckedGap(resource, checked.catalogue)?.subject),
    ...changed.flatMap(({ uncheckedKeywords = [] }) => uncheckedKeywords.map(({ path }) => path)),
  ]);
  const take = poolOf(before, (gap) => gapKey(gap, base));
  return gaps.filter((gap) => !touched.has(gap.subject) && take(gapKey(gap, head)));
}
