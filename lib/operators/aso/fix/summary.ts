import { helmCaution } from '../../../engine/rules/support/helm';
import { MANIFESTS_SOURCE } from '../../../model/inventory';
import { displayName } from '../../../model/names';
import type { Resource } from '../../../model/resource';
import { compareText, groupBy, uniqueBy } from '../../../model/util/collections';
import { count, listSome, printable } from '../../../model/util/words';
import { toResource } from '../../../sources/files/resource';
import { ASO_ADVICE } from '../advice';
import type { Change, Plan } from './change';
import type { Left } from './left';
import { describeOperation } from './operations';
import type { Subject } from './subject';
import type { Survey } from './survey';

const NAMES_SHOWN = 5;

const VERSION_CAUTION =
  'Apply a change of version in place, and on its own. References that name an old version, such as Flux health checks, and overlays in other repositories must change with it.';

const RELEASE_CAUTION =
  'Upgrade each Helm release before ASO removes the old version: afterwards that fails until helm mapkubeapis has repaired the release.';

interface Entry {
  subject: Subject;
  lines: string[];
}

/** What is said of one object in one environment. */
interface Item {
  file: string;
  line: number;
  resource: Pick<Resource, 'kind' | 'namespace' | 'name'>;
  /** Null for plain files. */
  environment: string | null;
  /** Lines that belong together. */
  blocks: string[][];
}

function itemOf({ subject: { found, placeOf, environment }, lines }: Entry): Item {
  const { file, line } = placeOf([]);
  return {
    file: file.name,
    line,
    resource: toResource(found, ''),
    environment: environment.files.size > 0 ? environment.name : null,
    blocks: lines.map((text) => [text]),
  };
}

/** The edits may have moved its line, so it is looked up as it was before them. */
function itemsOfLeft(left: Left[], { subjects }: Survey): Item[] {
  const keyOf = (file: string | undefined, { kind, name }: Item['resource']): string =>
    JSON.stringify([file, kind, name]);
  const known = groupBy(
    left.length > 0 ? subjects.map((subject) => itemOf({ subject, lines: [] })) : [],
    ({ file, resource }) => keyOf(file, resource),
  );
  return left.map(({ resource, source, lines }) => {
    const { file = source, line = 1 } = resource.location ?? {};
    const environment = source === MANIFESTS_SOURCE ? null : source;
    const alike = (known.get(keyOf(file, resource)) ?? []).filter((item) => item.environment === environment);
    const before = alike.find((item) => item.resource.namespace === resource.namespace) ?? alike[0];
    return { file, line, resource, environment, ...before, blocks: [lines] };
  });
}

function environmentsOf(items: Item[]): string[] {
  return [...new Set(items.flatMap(({ environment }) => environment ?? []))].sort(compareText);
}

/** An object that several environments share reads once, and so does what several objects share. */
function section(title: string, items: Item[]): string[] {
  const objects = [
    ...groupBy(
      items,
      ({ file, line, resource }) => `${file}:${line} ${resource.kind} ${resource.name}`,
    ).values(),
  ]
    .sort(([left], [right]) => compareText(left.file, right.file) || left.line - right.line)
    .map((own) => {
      const [{ file, line, resource }] = own;
      const environments = environmentsOf(own);
      const name = displayName(environments.length > 1 ? { ...resource, namespace: null } : resource);
      const blocks = uniqueBy(
        own.flatMap((item) => item.blocks),
        (block) => block.join('\n'),
      );
      return {
        head: `  ${file}:${line}  ${name}${environments.length > 0 ? `, in ${listSome(environments, NAMES_SHOWN)}` : ''}`,
        body: blocks.flat().map((text) => `    ${text}`),
      };
    });
  const lines = [...groupBy(objects, ({ body }) => body.join('\n')).values()].flatMap((alike) => [
    ...alike.map(({ head }) => head),
    ...alike[0].body,
  ]);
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
  left: Left[],
  before: Survey,
  isWritten: boolean,
): string {
  const places = new Map(before.subjects.map(({ id, placeOf }) => [id, placeOf]));
  const asBefore = ({ subject, lines }: Entry): Entry => ({
    subject: { ...subject, placeOf: places.get(subject.id) ?? subject.placeOf },
    lines,
  });
  const changed = changes.flatMap(entriesOf).map(asBefore).map(itemOf);
  const reasons = held.map(({ subject, obstacle }) =>
    itemOf(asBefore({ subject, lines: [`Why fix leaves it: ${obstacle}`] })),
  );
  const changesVersion = changes.some(({ operations }) =>
    [...operations.values()].flat().some(({ type }) => type === 'version'),
  );
  const built = environmentsOf(changed);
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
    ...section('Left for you, in', [...itemsOfLeft(left, before), ...reasons]),
    isWritten || changed.length === 0 ? 'As the files stand:' : 'As the files would then stand:',
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
