import type { Catalogue } from '../../../catalogue/catalogue';
import type { GroupKind } from '../../../catalogue/format';
import { concerns } from '../../../catalogue/noted-release';
import type { ChangeNote, OperatorNote } from '../../../catalogue/notes';
import type { Rejection } from '../../../model/inventory';
import { formatPath, toPattern, type FieldPath } from '../../../model/util/field-path';
import type { FindingNote } from '../../operator';

export function toFindingNote(note: ChangeNote | OperatorNote): FindingNote {
  const { documented, summary, link } = note;
  const details =
    'category' in note || 'renamedTo' in note ? { category: note.category, renamedTo: note.renamedTo } : {};
  return { documented, summary, link, ...details };
}

/** The note on a change. The notes cover every page, so a change without one is on none; of a newer release nothing is known. */
export function noteOnChange(
  { notes }: Catalogue,
  release: string,
  kind: GroupKind,
  describes: (note: ChangeNote) => boolean,
): FindingNote | null {
  const note = notes.changes.find(
    (entry) => entry.release === release && concerns(entry, kind) && describes(entry),
  );
  if (note) return toFindingNote(note);
  return release in notes.releaseDates ? { documented: false, summary: null, link: null } : null;
}

function describesRejection(
  note: ChangeNote,
  { problem, version, path }: Pick<Rejection, 'problem' | 'version' | 'path'>,
): boolean {
  if (note.change === 'kind-removed') return problem === 'kind';
  if (note.change === 'prefix-removed') return problem === 'version' && version.startsWith(note.prefix);
  if (note.change === 'version-removed') return problem === 'version' && note.versions.includes(version);
  const pattern = formatPath(toPattern(path));
  return note.paths.some((noted) => pattern === noted || pattern.startsWith(`${noted}.`));
}

export function noteOnRejection(
  catalogue: Catalogue,
  kind: GroupKind,
  rejection: Rejection,
): FindingNote | null {
  if (!rejection.acceptedBefore) return null;
  return noteOnChange(catalogue, rejection.from, kind, (note) => describesRejection(note, rejection));
}

export function noteOnRemoval(
  catalogue: Catalogue,
  kind: GroupKind,
  release: string,
  version: string,
): FindingNote | null {
  return noteOnChange(catalogue, release, kind, (note) =>
    describesRejection(note, { problem: 'version', version, path: [] }),
  );
}

export function noteOnPath(
  catalogue: Catalogue,
  kind: GroupKind,
  release: string,
  path: FieldPath,
): FindingNote | null {
  return noteOnChange(catalogue, release, kind, (note) =>
    describesRejection(note, { problem: 'type', version: '', path }),
  );
}

export function noteOnRule({ notes }: Catalogue, rule: string): FindingNote | null {
  const note = notes.operator.find((entry) => entry.rule === rule);
  return note ? toFindingNote(note) : null;
}
