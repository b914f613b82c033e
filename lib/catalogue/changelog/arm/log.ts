import { compareText, groupBy } from '../../../model/util/collections';
import { UserError } from '../../../model/util/user-error';
import type { Catalogue } from '../../catalogue';
import type { ArmChangelog, ArmEntry, KindVersion } from '../types';
import { armApiVersionOf, writtenVersions } from '../version-order';
import { describe } from '../wording';
import type { ArmChange, ProviderFile } from './format';

export function armTypesOf({ kinds }: Catalogue): string[] {
  return [...new Set(kinds.flatMap(({ armType }) => armType ?? []))];
}

function offersOf(armType: string, { kinds }: Catalogue): Map<string, KindVersion[]> {
  const offers = kinds
    .filter((kind) => kind.armType?.toLowerCase() === armType.toLowerCase())
    .flatMap((kind) =>
      writtenVersions(kind).map(({ name, served }) => ({
        group: kind.group,
        kind: kind.kind,
        version: name,
        served,
      })),
    );
  return groupBy(offers, ({ version }) => armApiVersionOf(version) ?? version);
}

function listsOf(changes: ArmChange[]): Omit<ArmEntry, 'apiVersion' | 'asoVersions' | 'isOldest'> {
  const lists: ReturnType<typeof listsOf> = {
    added: [],
    removed: [],
    updated: [],
    readOnly: [],
    details: [],
  };
  for (const [type, property, change, readOnly] of changes) {
    if (typeof change === 'string') {
      if (property === null) lists[change].push(type);
      else lists.updated.push({ type, change, property });
      if (readOnly) lists.readOnly.push({ type, property });
    } else if (property !== null) {
      lists.details.push({
        type,
        property,
        ...change,
        summary: describe(change),
        isReadOnly: readOnly === 1,
      });
    }
  }
  // Microsoft lists a type's additions before its removals.
  lists.updated.sort(
    (left, right) => compareText(left.type, right.type) || compareText(left.change, right.change),
  );
  return lists;
}

/** `facts` is the file of the type's provider, if there is one. Throws a UserError for a type without a log. */
export function armChangelog(
  armType: string,
  facts: ProviderFile | undefined,
  catalogue: Catalogue,
): ArmChangelog {
  const versions = facts?.types[armType.toLowerCase()];
  if (!facts || !versions) {
    throw new UserError(
      `There is no log for ${armType}: it is newer than the built-in data on Azure's types. The log of its kind shows what changes in ASO.`,
    );
  }
  const changeAt = (row: number): ArmChange => {
    const change = facts.changes[row];
    if (!change) throw new Error(`The log of ${armType} has no change in row ${row}`);
    return change;
  };
  const offers = offersOf(armType, catalogue);
  const entries = versions.map(([apiVersion, rows], index) => ({
    apiVersion,
    ...listsOf(rows.map(changeAt)),
    asoVersions: offers.get(apiVersion) ?? [],
    isOldest: index === 0,
  }));
  const untracked = [...offers]
    .filter(([offered]) => !entries.some(({ apiVersion }) => apiVersion === offered))
    .map(([apiVersion, asoVersions]) => ({ apiVersion, asoVersions }));
  return { armType, entries: entries.reverse(), untracked };
}
