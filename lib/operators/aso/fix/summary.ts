import { helmCaution } from '../../../engine/rules/support/helm';
import { displayName } from '../../../model/names';
import { compareText, groupBy } from '../../../model/util/collections';
import { count, listSome, printable } from '../../../model/util/words';
import { toResource } from '../../../sources/files/resource';
import { ASO_ADVICE } from '../advice';
import type { Change, Plan } from './change';
import { describeOperation } from './operations';
import type { Subject } from './subject';
import type { Survey } from './survey';
import { describePlace, type Place } from './text-file';

const NAMES_SHOWN = 5;

const VERSION_CAUTION =
  'Apply a change of version in place, and on its own. References that name an old version, such as Flux health checks, and overlays in other repositories must change with it.';

const RELEASE_CAUTION =
  'Upgrade each Helm release before ASO removes the old version: afterwards that fails until helm mapkubeapis has repaired the release.';

interface Entry {
  subject: Subject;
  lines: string[];
}

function environmentsOf(subjects: Subject[]): string[] {
  const built = subjects.filter(({ environment }) => environment.files.size > 0);
  return [...new Set(built.map(({ environment }) => environment.name))].sort(compareText);
}

/** An object that several environments share reads once. */
function section(title: string, entries: Entry[]): string[] {
  const headOf = ({ subject: { found, placeOf } }: Entry): string => {
    const { kind, name } = toResource(found, '');
    return `${describePlace(placeOf([]))} ${kind} ${name}`;
  };
  const placeOf = ([{ subject }]: [Entry, ...Entry[]]): Place => subject.placeOf([]);
  const objects = [...groupBy(entries, headOf).values()].sort(
    (left, right) =>
      compareText(placeOf(left).file.name, placeOf(right).file.name) ||
      placeOf(left).line - placeOf(right).line,
  );
  const lines = objects.flatMap((own) => {
    const environments = environmentsOf(own.map(({ subject }) => subject));
    const resource = toResource(own[0].subject.found, '');
    const name = displayName(environments.length > 1 ? { ...resource, namespace: null } : resource);
    return [
      `  ${describePlace(placeOf(own))}  ${name}${environments.length > 0 ? `, in ${listSome(environments, NAMES_SHOWN)}` : ''}`,
      ...new Set(own.flatMap((entry) => entry.lines.map((text) => `    ${text}`))),
    ];
  });
  return objects.length > 0 ? [`${title} ${count(objects.length, 'resource')}:`, ...lines, ''] : [];
}

function entriesOf({ operations }: Change): Entry[] {
  return [...operations].map(([subject, own]) => ({ subject, lines: own.map(describeOperation) }));
}

/** Nothing where each object is edited in its own file alone. */
function editedFiles(changes: Change[]): string[] {
  const isInPlace = ({ operations, places }: Change): boolean =>
    places.length === 1 &&
    [...operations.keys()].every(({ placeOf }) => placeOf([]).file === places[0]?.file);
  if (changes.every(isInPlace)) return [];
  const byFile = groupBy(
    changes.flatMap(({ places }) => places),
    ({ file }) => file.name,
  );
  const lines = [...byFile].map(([name, own]) => {
    const numbers = [...new Set(own.map(({ line }) => line))].sort((left, right) => left - right);
    return `  ${name}:${listSome(numbers.map(String), NAMES_SHOWN)}`;
  });
  return [
    `The edits, with those of patches and values, are in ${count(lines.length, 'file')}:`,
    ...lines.sort(compareText),
    '',
  ];
}

/** What was changed, and what stood in the way. `before` has the lines as the user knows them. */
export function formatFixSummary(
  { changes, held }: Pick<Plan, 'changes' | 'held'>,
  before: Survey,
  isWritten: boolean,
): string {
  const places = new Map(before.subjects.map(({ id, placeOf }) => [id, placeOf]));
  const asBefore = ({ subject, lines }: Entry): Entry => ({
    subject: { ...subject, placeOf: places.get(subject.id) ?? subject.placeOf },
    lines,
  });
  const changed = changes.flatMap(entriesOf).map(asBefore);
  const left = held.map(({ subject, obstacle }) => asBefore({ subject, lines: [obstacle] }));
  const changesVersion = changes.some(({ operations }) =>
    [...operations.values()].flat().some(({ type }) => type === 'version'),
  );
  const built = environmentsOf(changed.map(({ subject }) => subject));
  const lines = [
    // Any file may be applied by Helm.
    ...(changesVersion
      ? [
          `This changes apiVersion, so take care if Helm applies these files. ${helmCaution(ASO_ADVICE)}`,
          RELEASE_CAUTION,
          '',
        ]
      : []),
    ...(changed.length > 0
      ? section(isWritten ? 'Changed' : 'With --write, this changes', changed)
      : ['Nothing was changed.', '']),
    ...editedFiles(changes),
    ...(built.length > 0
      ? [`Built ${listSome(built, NAMES_SHOWN)} again with these edits: nothing else changes.`, '']
      : []),
    ...(changesVersion ? [VERSION_CAUTION, ''] : []),
    ...section('Left for you, in', left),
    isWritten || changed.length === 0 ? 'As the files stand:' : 'As the files would then stand:',
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
