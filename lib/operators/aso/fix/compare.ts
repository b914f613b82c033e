import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { maskText } from '../../../model/masking/mask-text';
import { formatPath, type FieldPath } from '../../../model/util/field-path';
import { asList, asObject, isObject, type JsonObject } from '../../../model/util/json';
import { KUSTOMIZATION_NAMES } from '../../../sources/files/file-names';
import { describeName, nameOf } from '../../../sources/render/build';
import { ODD_LAYOUT, type Change } from './change';
import { stringsWith, wayTo, type Deployed } from './deployed';
import { applyOperation } from './operations';
import type { Subject } from './subject';
import type { Survey } from './survey';

/** Deeper keys may be the user's own words. */
const KEYS_SHOWN = 2;

/** A difference that no change meant. */
export interface Fault {
  /** That of the object that differs, where it is ASO's. */
  id?: string;
  obstacle: string;
}

type Build = Survey['builds'][number];

function firstDifference(one: unknown, other: unknown, way: FieldPath = []): FieldPath | null {
  if (isDeepStrictEqual(one, other)) return null;
  if (way.length === KEYS_SHOWN || !isObject(one) || !isObject(other)) return way;
  const keys = Object.keys({ ...one, ...other });
  return keys.map((key) => firstDifference(one[key], other[key], [...way, key])).find(Boolean) ?? way;
}

function without(value: unknown, [key, ...rest]: FieldPath): unknown {
  if (key === undefined) return null;
  if (Array.isArray(value))
    return asList(value).map((item, index) => (index === key ? without(item, rest) : item));
  return isObject(value) && key in value ? { ...value, [key]: without(value[key], rest) } : value;
}

/** What is compared by itself, or by what it leads to: ASO's objects, and the edited values in a ConfigMap. */
function excusedIn({ object, parts }: Deployed, edited: Set<string | null>): FieldPath[] {
  const held = parts.flatMap(({ found }) => {
    const way = wayTo(found);
    return way ? [way] : stringsWith(found, object.value);
  });
  if (object.value.kind !== 'ConfigMap') return held;
  const origin = object.placeOf([]).file;
  const isGenerated = KUSTOMIZATION_NAMES.includes(path.basename(origin.name));
  const settings = Object.keys(asObject(object.value.data))
    .map((key) => ['data', key])
    .filter((field) => {
      const { file } = object.placeOf(field);
      return edited.has(file.path) && (isGenerated || file === origin);
    });
  return [...held, ...settings, ...(isGenerated ? [['metadata', 'name']] : [])];
}

function faultsOfBuild(
  before: Build,
  after: Build | undefined,
  meant: Map<string, JsonObject>,
  edited: Set<string | null>,
): Fault[] {
  const { name } = before.environment;
  const known = new Set(before.root.gaps.map(({ reason, message }) => reason + message));
  const failure = after?.root.gaps.find(({ reason, message }) => !known.has(reason + message));
  if (!after || (failure && after.root.gaps.length > before.root.gaps.length))
    return [{ obstacle: `With the edit, ${name} would no longer build. ${failure?.message ?? ''}`.trim() }];

  const fault = ({ object }: Deployed, what: string, id?: string): Fault => ({
    id,
    obstacle: `With the edit, ${describeName(nameOf(object))} in ${name} ${what}. A patch or a template may depend on the old text: change them by hand.`,
  });
  const differs = (field: FieldPath): string => `would not be as meant, at ${maskText(formatPath(field))}`;
  const now = new Map(after.objects.map((own) => [own.id, own]));
  const faults = before.objects.flatMap((old): Fault[] => {
    const own = now.get(old.id);
    now.delete(old.id);
    const isFollowed = before.root.followed.has(old.object);
    if (!own || own.parts.length !== old.parts.length || isFollowed !== after.root.followed.has(own.object))
      return [fault(old, 'would be gone')];
    // What deploys others is judged by those.
    if (isFollowed) return [];
    const inParts = old.parts.flatMap(({ id, found }, index) => {
      const field = firstDifference(meant.get(id) ?? found.value, own.parts[index]?.found.value);
      return field ? fault(old, differs(field), id) : [];
    });
    if (old.object.value === own.object.value) return inParts;
    const rest = ({ object }: Deployed): unknown =>
      excusedIn(old, edited).reduce(without, object.value as unknown);
    const field = firstDifference(rest(old), rest(own));
    return field ? [...inParts, fault(old, differs(field))] : inParts;
  });
  return [...faults, ...[...now.values()].map((own) => fault(own, 'would be new'))];
}

/** All that differs after the changes, in any environment, and that they did not mean. */
export function compare(before: Survey, after: Survey, changes: Change[]): Fault[] {
  const meant = new Map(
    changes.flatMap(({ operations }) =>
      [...operations].map(([{ id, found }, own]) => [id, own.reduce(applyOperation, found.value)] as const),
    ),
  );
  const edited = new Set<string | null>(changes.flatMap(({ places }) => places.map(({ file }) => file.real)));
  const isAsMeant = ({ id, found, placeOf }: Subject): boolean => {
    const own = after.files.get(placeOf([]).file.real)?.objects()[Number.parseInt(id)];
    return isDeepStrictEqual(own?.value, meant.get(id) ?? found.value);
  };
  const built = new Set(
    before.builds.flatMap(({ objects }) => objects.flatMap(({ parts }) => parts.map(({ id }) => id))),
  );
  const plain = before.subjects.filter(
    ({ id, placeOf }) => !built.has(id) && edited.has(placeOf([]).file.real),
  );
  return [
    ...plain.filter((own) => !isAsMeant(own)).map(({ id }) => ({ id, obstacle: ODD_LAYOUT })),
    ...before.builds.flatMap((build, index) => faultsOfBuild(build, after.builds[index], meant, edited)),
  ];
}
