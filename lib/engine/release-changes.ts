import {
  fieldRemoved,
  fieldRequired,
  fieldRetyped,
  kindRemoved,
  statusFieldRemoved,
  valueRejected,
  versionRemoved,
} from './rules';
import type { Catalogue } from '../catalogue/catalogue';
import type { ApiVersion, Kind } from '../catalogue/kind';
import { removedStatusOf } from '../catalogue/removed-status';
import type { SchemaChange } from '../catalogue/schema-diff';
import { changesOf } from '../catalogue/spec-history';
import { isStorageVersion } from '../catalogue/versions';
import type { FindingNote } from '../model/finding';
import { kindKey } from '../model/group-kind';
import { covers, minorOf } from '../model/release';
import { groupBy } from '../model/util/collections';
import { formatPath } from '../model/util/field-path';
import { listSome } from '../model/util/words';
import { noteOnChange, noteOnPath, noteOnRemoval, toFindingNote } from './rules/support/notes';

const PATHS_SHOWN = 4;

const FIELD_CHANGES: Record<SchemaChange['change'], { rule: string; words: string }> = {
  removed: { rule: fieldRemoved.id, words: 'is removed' },
  retyped: { rule: fieldRetyped.id, words: 'changes its type' },
  required: { rule: fieldRequired.id, words: 'becomes required' },
  limited: { rule: valueRejected.id, words: 'gets a new pattern, range or list of values' },
};

/** Something that a release does, whoever it hits. */
export interface ReleaseChange {
  release: string;
  /** The rule that reports it. */
  rule: string;
  /** Null for a change to the operator. */
  kind: string | null;
  versions: string[];
  path: string | null;
  /** The status fields that go, of which `text` names only the first. */
  statusPaths?: string[];
  text: string;
  note: FindingNote | null;
}

type OfVersion = Pick<ReleaseChange, 'release' | 'rule' | 'path' | 'statusPaths' | 'text' | 'note'>;

function changesOfVersion(kind: Kind, version: ApiVersion, catalogue: Catalogue): OfVersion[] {
  const { until } = version.served;
  const removal = until !== null && until !== kind.served.until ? [until] : [];
  return [
    ...removal.map((release) => ({
      release,
      rule: versionRemoved.id,
      path: null,
      text: 'These API versions are no longer served.',
      note: noteOnRemoval(catalogue, kind, release, version.name),
    })),
    ...changesOf(kind, version)
      .filter(({ release }) => covers(version.served, release) || release === until)
      .map(({ release, change, pattern }) => ({
        release,
        rule: FIELD_CHANGES[change].rule,
        path: formatPath(pattern),
        text: `${formatPath(pattern)} ${FIELD_CHANGES[change].words}.`,
        note: noteOnPath(catalogue, kind, release, pattern),
      })),
    ...removedStatusOf(kind, version).map(([release, paths]) => ({
      release,
      rule: statusFieldRemoved.id,
      path: null,
      statusPaths: paths,
      text: `No longer reports ${listSome(paths, PATHS_SHOWN)}.`,
      note: noteOnChange(catalogue, release, kind, (note) => note.change === 'status-removed'),
    })),
  ];
}

function changesOfKind(kind: Kind, catalogue: Catalogue): ReleaseChange[] {
  const all = [...kind.versions.values()]
    .filter(({ name }) => !isStorageVersion(name))
    .flatMap((version) => changesOfVersion(kind, version, catalogue).map((change) => ({ change, version })));
  const merged = [
    ...groupBy(all, ({ change }) => [change.release, change.rule, change.path].join()).values(),
  ].map((alike) => ({
    ...alike[0].change,
    kind: kindKey(kind),
    versions: alike.map(({ version }) => version.name),
  }));
  const { until: release } = kind.served;
  if (release === null) return merged;
  const note = noteOnChange(catalogue, release, kind, ({ change }) => change === 'kind-removed');
  const text = 'The kind is dropped, in every API version.';
  return [
    { release, rule: kindRemoved.id, kind: kindKey(kind), versions: [], path: null, text, note },
    ...merged,
  ];
}

/** All that the catalogue knows to change: to the operator from the notes, and to kinds from the schemas. */
export function releaseChanges(catalogue: Catalogue): ReleaseChange[] {
  const listed = new Set(catalogue.releases.map(({ version }) => version));
  return [
    ...catalogue.notes.operator.map((note) => ({
      release: listed.has(note.release) ? note.release : minorOf(note.release),
      rule: note.rule ?? 'operator-change',
      kind: null,
      versions: [],
      path: null,
      text: note.summary,
      note: { ...toFindingNote(note), summary: note.advice ?? null },
    })),
    ...catalogue.kinds.flatMap((kind) => changesOfKind(kind, catalogue)),
  ];
}
