import type { ArmChangelog, ArmEntry, KindVersion } from '../../catalogue/changelog/types';
import { describe, describeSpan } from '../../catalogue/changelog/wording';
import { kindKey } from '../../model/group-kind';
import { code, documentOf, section, text } from '../markdown-text';

const READ_ONLY = ' (read-only)';

function offered(offers: KindVersion[]): string {
  return offers.map(({ version, served }) => `${code(version)} (${describeSpan(served)})`).join(' and ');
}

function changeBlocks({ added, removed, updated, readOnly, details }: ArmEntry): string[] {
  const suffix = (type: string, property: string | null = null): string =>
    readOnly.some((entry) => entry.type === type && entry.property === property) ? READ_ONLY : '';
  const sections = {
    Added: added.map((type) => `${code(type)}${suffix(type)}`),
    Removed: removed.map((type) => `${code(type)}${suffix(type)}`),
    Updated: updated.map(
      ({ type, change, property }) =>
        `${code(type)}: ${change === 'added' ? 'Added' : 'Removed'} property ${code(property)}${suffix(type, property)}`,
    ),
    'Changed types, values and limits': details.map(
      (detail) =>
        `${code(`${detail.type}.${detail.property}`)}${detail.isReadOnly ? READ_ONLY : ''}: ${describe(detail, code)}`,
    ),
  };
  const blocks = Object.entries(sections).flatMap(([title, lines]) => section(`### ${title}`, lines));
  const hasNameChanges = added.length + removed.length + updated.length > 0;
  return hasNameChanges ? blocks : ['No properties added, updated or removed.', ...blocks];
}

function entryBlocks(entry: ArmEntry): string[] {
  return [
    `## ${text(entry.apiVersion)}`,
    ...(entry.asoVersions.length > 0 ? [`**In ASO** as ${offered(entry.asoVersions)}.`] : []),
    ...(entry.isOldest ? ['Oldest version tracked in change log.'] : changeBlocks(entry)),
  ];
}

export function formatArmChangelog({ armType, entries, untracked }: ArmChangelog): string {
  const kinds = new Set([...entries, ...untracked].flatMap(({ asoVersions }) => asoVersions.map(kindKey)));
  return documentOf([
    `# ${text(armType)}`,
    `Azure's API versions, newest first, each against the one before it. The names are ARM's: for the fields of a manifest, see the log of ${[...kinds].map(code).join(' or ')}.`,
    ...untracked.map(
      ({ apiVersion, asoVersions }) =>
        `Azure's type data lacks ${text(apiVersion)}, which is in ASO as ${offered(asoVersions)}.`,
    ),
    ...entries.flatMap(entryBlocks),
  ]);
}
