import type { Catalogue } from '../../../catalogue/catalogue';
import { concerns } from '../../../catalogue/noted-release';
import type { ChangeNote, OperatorNote } from '../../../catalogue/notes';
import type { FindingNote } from '../../../model/finding';
import type { GroupKind } from '../../../model/group-kind';
import type { ValidationError } from '../../../model/resource';
import { formatPath, toPattern, type FieldPath } from '../../../model/util/field-path';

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

function describesError(
  note: ChangeNote,
  { problem, version, path }: Pick<ValidationError, 'problem' | 'version' | 'path'>,
): boolean {
  if (note.change === 'kind-removed') return problem === 'kind';
  if (note.change === 'prefix-removed') return problem === 'version' && version.startsWith(note.prefix);
  if (note.change === 'version-removed') return problem === 'version' && note.versions.includes(version);
  const pattern = formatPath(toPattern(path));
  return note.paths.some((noted) => pattern === noted || pattern.startsWith(`${noted}.`));
}

export function noteOnError(
  catalogue: Catalogue,
  kind: GroupKind,
  error: ValidationError,
): FindingNote | null {
  if (!error.acceptedBefore) return null;
  return noteOnChange(catalogue, error.from, kind, (note) => describesError(note, error));
}

export function noteOnRemoval(
  catalogue: Catalogue,
  kind: GroupKind,
  release: string,
  version: string,
): FindingNote | null {
  return noteOnChange(catalogue, release, kind, (note) =>
    describesError(note, { problem: 'version', version, path: [] }),
  );
}

export function noteOnPath(
  catalogue: Catalogue,
  kind: GroupKind,
  release: string,
  path: FieldPath,
): FindingNote | null {
  return noteOnChange(catalogue, release, kind, (note) =>
    describesError(note, { problem: 'type', version: '', path }),
  );
}

export function noteOnRule({ notes }: Catalogue, rule: string): FindingNote | null {
  const note = notes.operator.find((entry) => entry.rule === rule);
  return note ? toFindingNote(note) : null;
}

/** Whether Azure ignored the field, or only reported it. */
export function hadNoEffect(note: FindingNote | null | undefined): boolean {
  return note?.category === 'Unused' || note?.category === 'Status Only';
}
