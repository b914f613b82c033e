import type { Change, NoteFiles } from './note-files';

const PAGES = 'https://azure.github.io/azure-service-operator/guide/breaking-changes';
const RELEASES = 'https://github.com/Azure/azure-service-operator/releases/tag';

function pageLink(name: string): string {
  return `${PAGES}/breaking-changes-${name}/`;
}

/** Where to read more, and whether one of upstream's breaking-changes pages mentions it. */
export interface Provenance {
  link: string;
  documented: boolean;
}

export type ChangeNote = Change & Provenance;

function provenanceOf(note: { release: string; page: string | null; link?: string }): Provenance {
  const link = note.page === null ? (note.link ?? `${RELEASES}/${note.release}`) : pageLink(note.page);
  return { link, documented: note.page !== null };
}

function withProvenance<Note extends Parameters<typeof provenanceOf>[0]>(note: Note): Note & Provenance {
  return { ...note, ...provenanceOf(note) };
}

export type OperatorNote = NoteFiles['operator']['notes'][number] & Provenance;

export interface Notes extends Pick<NoteFiles['upcoming'], 'announcements' | 'equivalents'> {
  releaseDates: NoteFiles['releases']['dates'];
  capzReleases: NoteFiles['releases']['capz'];
  changes: ChangeNote[];
  operator: OperatorNote[];
  cleanups: NoteFiles['operator']['cleanups'];
  retirements: (NoteFiles['upcoming']['retirements'][number] & { link: string })[];
}

export function changesIn({ release, categories, changes }: NoteFiles['beta4']): Change[] {
  return changes.map(
    (change) => ({ release, summary: categories[change.category], page: release, ...change }) as Change,
  );
}

export function readNotes(read: <Name extends keyof NoteFiles>(name: Name) => NoteFiles[Name]): Notes {
  const [releases, operator, upcoming] = [read('releases'), read('operator'), read('upcoming')];
  return {
    releaseDates: releases.dates,
    capzReleases: releases.capz,
    changes: [...changesIn(read('beta4')), ...read('changes').changes].map(withProvenance),
    operator: operator.notes.map(withProvenance),
    cleanups: operator.cleanups,
    announcements: upcoming.announcements,
    equivalents: upcoming.equivalents,
    retirements: upcoming.retirements.map((entry) => ({ ...entry, link: `${PAGES}/` })),
  };
}

export const NO_NOTES: Notes = {
  releaseDates: {},
  capzReleases: {},
  changes: [],
  operator: [],
  cleanups: [],
  announcements: [],
  equivalents: {},
  retirements: [],
};
