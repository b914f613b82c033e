import { sumBy } from 'es-toolkit/math';
import { loggedKinds } from '../catalogue/changelog/lookup';
import { writtenVersions } from '../catalogue/changelog/version-order';
import { releaseChanges, type ReleaseChange } from '../engine/release-changes';
import { kindKey } from '../model/group-kind';
import { compareReleases, mayBeAhead } from '../model/release';
import { compareText, groupBy, remember } from '../model/util/collections';
import type { CheckedTree, Outcome } from './checked-tree';
import { outcomePasses, searchWords } from './filters';
import { pageOf, type Paging } from './paging';
import type { Filters } from './state';
import { ruleTitle } from './titles';
import type { Tree } from './tree';
import type { CatalogueView, ChangeEntry, KindEntry, Page } from './types';

export const CHANGE_SELECTIONS = ['affecting', 'undocumented'] as const;

interface CatalogueQuery extends Paging {
  q?: string;
  release?: string;
  only?: (typeof CHANGE_SELECTIONS)[number];
}

interface Searchable {
  entry: ChangeEntry;
  searchText: string;
}

const knownChanges = remember(releaseChanges);

/** Upstream's pages name a field by its Go type: `ClusterProfile.Secret` for a Cluster's `spec.profile.secret`. */
function typeNameOf(kind: string, path: string): string {
  return `${kind}${path.replace(/^(spec|status)|\[\]|\.(?=.*\.)/g, '')}`;
}

const searchTextOf = remember(
  ({ release, rule, kind, versions, path, statusPaths = [], text, note }: ReleaseChange) => {
    const [name = '', ...group] = kind?.split('.') ?? [];
    const paths = path === null ? statusPaths : [path];
    return [
      ...[release, rule, ruleTitle(rule), kind, text, note?.summary, note?.category, note?.renamedTo],
      ...versions.map((version) => `${group.join('.')}/${version}`),
      ...paths.flatMap((own) => [own, typeNameOf(name, own)]),
    ]
      .join(' ')
      .toLowerCase();
  },
);

function countMembers(outcomes: Outcome[], filters: Partial<Filters>): number {
  return sumBy(outcomes, (outcome) => (outcomePasses(outcome, filters) ? outcome.members.length : 0));
}

function affected(outcomes: Outcome[], filters: Partial<Filters>): ChangeEntry['affects'] {
  const resources = countMembers(outcomes, filters);
  return resources > 0 ? { resources, filters } : null;
}

/** Newest first, and within a release what hits these sources first. */
const entriesOf = remember(({ tree, outcomes, installation }: CheckedTree): Searchable[] => {
  const byKind = groupBy(outcomes, ({ members }) => members[0].traits.kindKey);
  function toEntry(whole: ReleaseChange): Searchable {
    const { path, ...change } = whole;
    const { kind, release, rule, text } = change;
    const filters = { kind: kind ?? '', release, rule, path: path ?? '' };
    const finding = installation.find(
      (own) =>
        kind === null &&
        own.rule === rule &&
        own.release === release &&
        (own.severity !== 'info' || own.message === text),
    );
    const entry = {
      ...change,
      affects: affected(kind === null ? outcomes : (byKind.get(kind) ?? []), filters),
      affectsInstallation: finding !== undefined,
      installationFinding: finding?.id ?? null,
    };
    return { entry, searchText: searchTextOf(whole) };
  }
  const weightOf = ({ entry }: Searchable): number =>
    (entry.affects?.resources ?? 0) + Number(entry.affectsInstallation);
  return knownChanges(tree.operators[0].catalogue)
    .map(toEntry)
    .sort(
      (left, right) =>
        compareReleases(right.entry.release, left.entry.release) || weightOf(right) - weightOf(left),
    );
});

function upcomingOf({ tree, outcomes }: CheckedTree): CatalogueView['upcoming'] {
  const { retirements, announcements } = tree.operators[0].catalogue.notes;
  return [
    ...retirements.flatMap(({ group, kinds, versions, subject, date, link }) => {
      const hits = kinds.flatMap((kind) =>
        (versions ?? ['']).flatMap(
          (version) => affected(outcomes, { kind: kindKey({ group, kind }), version }) ?? [],
        ),
      );
      const resources = sumBy(hits, (hit) => hit.resources);
      const filters = { rule: 'azure-retirement', severity: 'warning', q: group };
      const affects = resources > 0 ? { resources, filters } : null;
      return { text: `Azure retires ${subject}.`, date, link, affects };
    }),
    ...announcements.map(({ summary, link }) => ({ text: summary, date: null, link, affects: null })),
  ];
}

/** `furthest` is the tree under the newest release, so that every change ahead has its findings. */
export function catalogueView(
  furthest: CheckedTree,
  { q, release, only, ...paging }: CatalogueQuery,
): CatalogueView {
  const words = searchWords(q);
  const found = entriesOf(furthest)
    .filter(({ searchText }) => words.every((word) => searchText.includes(word)))
    .map(({ entry }) => entry)
    .filter((entry) => only !== 'affecting' || entry.affects !== null || entry.affectsInstallation)
    .filter((entry) => only !== 'undocumented' || entry.note?.documented === false);
  const byRelease = groupBy(found, (entry) => entry.release);
  return {
    ...pageOf(release ? (byRelease.get(release) ?? []) : found, paging),
    releases: furthest.tree.operators[0].catalogue.releases.toReversed().map((each) => ({
      ...each,
      changes: byRelease.get(each.version)?.length ?? 0,
      affects: countMembers(furthest.outcomes, { release: each.version }),
      isAhead: furthest.sources.some(({ context }) => mayBeAhead(each.version, context)),
    })),
    upcoming: upcomingOf(furthest).filter(({ text }) =>
      words.every((word) => text.toLowerCase().includes(word)),
    ),
  };
}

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
  return pageOf(entries, paging);
}
