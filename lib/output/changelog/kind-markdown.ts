import type {
  Comparison,
  FieldChange,
  KindChangelog,
  KindComparison,
  Usage,
  VersionEntry,
} from '../../catalogue/changelog/types';
import { describe, describeSpan } from '../../catalogue/changelog/wording';
import { kindKey } from '../../model/group-kind';
import { groupBy } from '../../model/util/collections';
import { count, listSome } from '../../model/util/words';
import { bullets, code, documentOf, text } from '../markdown-text';

const GAPS_SHOWN = 5;

/** What can break a manifest comes first. */
const SECTIONS: [title: string, changes: FieldChange['change'][]][] = [
  ['Removed', ['removed']],
  ['Retyped', ['retyped']],
  ['Newly required', ['required']],
  ['Changed values or limits', ['values', 'limit']],
  ['No longer required', ['optional']],
  ['Added', ['added']],
];

/** Under a title that already says what happened. */
function changeLine(change: FieldChange): string {
  const path = code(change.path);
  if (change.change === 'required' || change.change === 'optional') return path;
  if (change.change !== 'added' && change.change !== 'removed') return `${path}: ${describe(change, code)}`;
  const required = change.change === 'added' && change.isRequired ? ', **required**' : '';
  return `${path} (${text(change.type)}${required})`;
}

/** One long pattern can change on dozens of references at once, so it is told once. */
function changeList(changes: FieldChange[], lineOf: (change: FieldChange) => string): string {
  const groups = groupBy(changes, (change) =>
    change.change === 'limit' && change.limit === 'pattern' ? change.summary : change,
  );
  return bullets(
    [...groups.values()].map((alike) => {
      if (alike.length === 1) return lineOf(alike[0]);
      const paths = alike.map(({ path }) => `\n  - ${code(path)}`).join('');
      return `On ${alike.length} fields: ${describe(alike[0], code)}${paths}`;
    }),
  );
}

function tally({ changes }: Comparison): string {
  if (changes.length === 0) return 'no field changes';
  const breaking = changes.filter(({ isBreaking }) => isBreaking).length;
  return `${count(changes.length, 'change')}, ${breaking > 0 ? `${breaking} may break` : 'none stricter'}`;
}

function comparisonBlocks(comparison: Comparison, heading: string): string[] {
  const { from, to, isTwin, changes } = comparison;
  const basis =
    from.release === to.release
      ? `both as in ${to.release}`
      : `no release serves both, so ${from.release} is compared with ${to.release}`;
  const lead = isTwin
    ? `The same API as ${code(from.version)}, under another prefix`
    : `Against ${code(from.version)}`;
  const sections = SECTIONS.flatMap(([title, kinds]) => {
    const own = changes.filter(({ change }) => kinds.includes(change));
    return own.length > 0 ? [`${heading} ${title}`, changeList(own, changeLine)] : [];
  });
  return [`${lead} (${basis}): ${tally(comparison)}.`, ...sections];
}

function usageBlocks(usage: Usage | null): string[] {
  if (!usage) return [];
  const { sources, total, unplaced, gaps } = usage;
  const places = sources.map(
    ({ name, namespaces }) =>
      `${code(name)}${namespaces ? ` (only ${namespaces.map(code).join(', ')})` : ''}`,
  );
  const rest = unplaced > 0 ? `, ${unplaced} of them on a storage version or an unknown one` : '';
  const found = `${count(total, 'resource')} of this kind in ${places.join(', ')}${rest}.`;
  if (gaps.length === 0) return [found];
  const named = gaps.map(({ reason, subject }) => `${code(subject)} (${text(reason)})`);
  return [
    found,
    `**The counts may be short**, because some things were not checked: ${listSome(named, GAPS_SHOWN)}.`,
  ];
}

function overview({ versions, usage }: KindChangelog): string {
  const header = ['Version', 'Served', ...(usage ? ['Resources'] : []), 'Against', 'Changes'];
  const rows = versions.map(({ version, served, resources, comparison }) => [
    text(version),
    describeSpan(served),
    ...(usage ? [String(resources)] : []),
    comparison ? `${text(comparison.from.version)}${comparison.isTwin ? ' (same API)' : ''}` : '',
    comparison ? tally(comparison) : 'the oldest version',
  ]);
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function stableBlocks({ stableComparison: stable }: VersionEntry): string[] {
  if (!stable) return [];
  const flags = code(`--from-version ${stable.from.version} --to-version ${stable.to.version}`);
  return [
    `It follows a preview. Against the stable ${code(stable.from.version)}: ${tally(stable)} (see ${flags}).`,
  ];
}

function versionBlocks(entry: VersionEntry): string[] {
  const { version, armApiVersion, served, resources, comparison, revisions } = entry;
  const facts = [
    armApiVersion && `Azure API version ${text(armApiVersion)}.`,
    `Served ${describeSpan(served)}.`,
    resources !== null && `${count(resources, 'resource')} on it.`,
  ];
  return [
    `## ${text(version)}`,
    facts.filter(Boolean).join(' '),
    ...stableBlocks(entry),
    ...(comparison ? comparisonBlocks(comparison, '###') : ['The oldest version.']),
    ...revisions.flatMap(({ release, changes }) => [
      `### Changed in place by ${release}`,
      changeList(changes, (change) => `${code(change.path)}: ${describe(change, code)}`),
    ]),
  ];
}

export function formatKindChangelog(log: KindChangelog): string {
  const azure = log.armType === null ? '' : ` Azure's own log is under ${code(log.armType)}.`;
  return documentOf([
    `# ${text(kindKey(log))}`,
    `Changes to \`spec\`, newest first. Releases after ${log.schemasThrough} may have more versions.${azure}`,
    ...usageBlocks(log.usage),
    overview(log),
    ...log.versions.flatMap(versionBlocks),
  ]);
}

export function formatKindComparison(result: KindComparison): string {
  const { from, to, usage } = result;
  const counts = [...new Set([from.version, to.version])].map(
    (version) => `${count(usage?.byVersion[version] ?? 0, 'resource')} on ${code(version)}`,
  );
  return documentOf([
    `# ${text(kindKey(result))}: ${text(from.version)} to ${text(to.version)}`,
    ...usageBlocks(usage),
    ...(usage ? [bullets(counts)] : []),
    ...comparisonBlocks(result, '##'),
  ]);
}
