import type { KindChangelog, KindComparison, Usage, VersionEntry } from '../../catalogue/changelog/types';
import { describe, describeSpan } from '../../catalogue/changelog/wording';
import { kindKey } from '../../model/group-kind';
import { count, listSome } from '../../model/util/words';
import { bullets, code, text } from '../markdown-text';
import { changeList, comparisonBlocks, tally } from './comparison-markdown';

const GAPS_SHOWN = 5;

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
  const blocks = [
    `# ${text(kindKey(log))}`,
    `Changes to \`spec\`, newest first. Releases after ${log.schemasThrough} may have more versions.${azure}`,
    ...usageBlocks(log.usage),
    overview(log),
    ...log.versions.flatMap(versionBlocks),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function formatKindComparison(result: KindComparison): string {
  const { from, to, usage } = result;
  const counts = [...new Set([from.version, to.version])].map(
    (version) => `${count(usage?.byVersion[version] ?? 0, 'resource')} on ${code(version)}`,
  );
  const blocks = [
    `# ${text(kindKey(result))}: ${text(from.version)} to ${text(to.version)}`,
    ...usageBlocks(usage),
    ...(usage ? [bullets(counts)] : []),
    ...comparisonBlocks(result, '##'),
  ];
  return `${blocks.join('\n\n')}\n`;
}
