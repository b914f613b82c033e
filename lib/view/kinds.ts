import { loggedKinds } from '../catalogue/changelog/lookup';
import { writtenVersions } from '../catalogue/changelog/version-order';
import { kindKey } from '../model/group-kind';
import { compareText, groupBy } from '../model/util/collections';
import { searchWords } from './filters';
import { pageOf, type Paging } from './paging';
import type { Tree } from './tree';
import type { KindEntry, Page } from './types';

/** The catalogue's kinds, those in use first. */
export function kindsPage(
  { operators, alike }: Tree,
  { q, ...paging }: Paging & { q?: string },
): Page<KindEntry> {
  const words = searchWords(q);
  const inUse = groupBy(alike, ([{ traits }]) => traits.kindKey);
  const entries = loggedKinds(operators)
    .map(({ kind }) => kind)
    .filter((kind) => words.every((word) => `${kindKey(kind)} ${kind.armType}`.toLowerCase().includes(word)))
    .map((kind) => ({
      kind: kindKey(kind),
      armType: kind.armType,
      versions: writtenVersions(kind).length,
      resources: (inUse.get(kindKey(kind)) ?? []).flat().filter(({ resource }) => !resource.patch?.base)
        .length,
    }))
    .sort((left, right) => right.resources - left.resources || compareText(left.kind, right.kind));
  return pageOf(entries, paging, (entry) => entry);
}
