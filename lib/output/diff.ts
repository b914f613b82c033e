import {
  shortPath,
  type Change,
  type Diff,
  type DiffFinding,
  type DiffSide,
  type DiffVerdict,
  type SourceDiff,
  type Uncompared,
} from '../model/diff';
import { displayName, displayNameAndPlace } from '../model/names';
import { groupBy } from '../model/util/collections';
import { aligned, count, listSome, printable } from '../model/util/words';
import { describeGapGroup, groupGaps, SUBJECTS_SHOWN } from './gap-groups';
import { bullets, documentOf, section, text } from './markdown-text';
import { describeWaiver } from './words/gate';

const MEANINGS: Record<DiffVerdict, string> = {
  passed: 'Everything was compared, and nothing got worse.',
  incomplete: 'Nothing was seen to get worse, but not everything could be compared.',
  regressed: 'Something is worse in NEW than in OLD.',
};

const PASSED_IN_PART = 'Nothing got worse in what could be compared.';

const NOT_KNOWN: Record<Uncompared['reason'], string> = {
  masked: 'The value is masked or a variable, so a change to it does not show.',
  'policy-unknown':
    "It has no reconcile-policy of its own, and the default could not be read. Check its namespace's reconcile-policy annotation and the operator's DEFAULT_RECONCILE_POLICY.",
  'protection-unread': 'What protected it in OLD could not be read in NEW.',
  'not-stored': "The stored object lacks some of the manifest's fields. Compare the manifests instead.",
  patch: 'One snapshot has only a Kustomize patch of it.',
};

interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

/** What the table and the Markdown both say of a source, as plain text that is not yet escaped. */
interface Outline {
  title: string;
  facts: string[];
  tables: Table[];
  gaps: string[];
}

function describeSide(label: string, side: DiffSide | null): string {
  if (!side) return `${label}: absent`;
  const { name, installed, resources, readAt, reader } = side;
  const who = reader?.subject ?? reader?.user;
  const read = `read ${readAt}${who ? ` as ${who}` : ''}`;
  return `${label}: ${[name, installed && `ASO ${installed}`, count(resources, 'resource'), read].filter(Boolean).join(', ')}`;
}

function changeRow({ isRegression, change, resource, path, old, new: current }: Change): string[] {
  const field = path ? shortPath(path) : '-';
  return [
    isRegression ? 'yes' : 'no',
    change,
    displayNameAndPlace(resource),
    field,
    old ?? '-',
    current ?? '-',
  ];
}

function uncomparedLines(uncompared: Uncompared[]): string[] {
  return [...groupBy(uncompared, ({ reason }) => reason)].map(([reason, entries]) => {
    const subjects = entries.map(({ resource, path }) =>
      reason === 'policy-unknown' ? displayName(resource) : `${displayName(resource)} ${shortPath(path)}`,
    );
    return `${reason}: ${listSome(subjects, SUBJECTS_SHOWN)}: ${NOT_KNOWN[reason]}`;
  });
}

/** A cluster can have hundreds of one info, which would bury the rest. */
function findingRows(findings: DiffFinding[]): string[][] {
  const alike = groupBy(findings, (finding) => (finding.severity === 'info' ? finding.message : finding));
  return [...alike.values()].map(
    ([{ severity, waiver, rule, resource, subject, path, message }, ...more]) => [
      waiver ? `${severity} (waived)` : severity,
      rule,
      `${resource ? displayNameAndPlace(resource) : (subject ?? 'Installation')}${more.length > 0 ? ` and ${more.length} more` : ''}`,
      path ?? '-',
      message,
    ],
  );
}

function outlineOf(source: SourceDiff): Outline {
  const { verdict, target, compared, reconciled, changes, findings, gaps, uncompared, notices } = source;
  const head = ['Severity', 'Rule', 'Resource', 'Path', 'Message'];
  const tables = [
    {
      title: 'Objects',
      head: ['Regression', 'Change', 'Resource', 'Field', 'Old', 'New'],
      rows: changes.map(changeRow),
    },
    { title: `New findings, for ${target}`, head, rows: findingRows(findings.new) },
    { title: `Findings that are gone, for ${target}`, head, rows: findingRows(findings.gone) },
  ];
  return {
    title: `${(source.new ?? source.old)?.name}: ${verdict}`,
    facts: [
      describeSide('OLD', source.old),
      describeSide('NEW', source.new),
      compared > 0 ? `In both: ${count(compared, 'resource')}` : 'No resource is in both',
      ...(reconciled
        ? [`Reconciled by ${reconciled.release}: ${reconciled.count} of ${reconciled.total}`]
        : []),
      ...notices,
    ],
    tables: tables.filter(({ rows }) => rows.length > 0),
    gaps: groupGaps(gaps.map((gap) => ({ ...gap, source: gap.side.toUpperCase() })))
      .map((group) => `${group.source}: ${describeGapGroup(group)}`)
      .concat(uncomparedLines(uncompared)),
  };
}

function verdictLine({ verdict, sources }: Diff): string {
  const added = sources.flatMap(({ findings }) => findings.new);
  const outcomes = [...sources.flatMap(({ changes }) => changes), ...added];
  const notCompared = sources.reduce((sum, { gaps, uncompared }) => sum + gaps.length + uncompared.length, 0);
  const meaning = verdict === 'passed' && notCompared > 0 ? PASSED_IN_PART : MEANINGS[verdict];
  const regressions = outcomes.filter(({ isRegression }) => isRegression).length;
  const gone = sources.flatMap(({ findings }) => findings.gone).length;
  const figures = [
    regressions > 0 && count(regressions, 'regression'),
    added.length > 0 && count(added.length, 'new finding'),
    gone > 0 && `${count(gone, 'finding')} gone`,
    notCompared > 0 && `${count(notCompared, 'item')} not compared`,
  ].filter(Boolean);
  const counts = figures.length > 0 ? `${figures.join(', ')}. ` : '';
  const waived = added.filter(({ severity, waiver }) => waiver && severity === 'blocker');
  const exception =
    waived.length > 0 ? ` Waived, and so not counted: ${count(waived.length, 'new blocker')}.` : '';
  return `${verdict.toUpperCase()}: ${counts}${meaning}${exception}`;
}

function tableLines({ title, head, rows }: Table): string[] {
  return ['', `${title}:`, ...aligned([head.map((name) => name.toUpperCase()), ...rows])];
}

function sourceLines({ title, facts, tables, gaps }: Outline): string[] {
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    title,
    ...indented(facts),
    ...tables.flatMap(tableLines),
    ...(gaps.length > 0 ? ['', 'Not compared:', ...indented(gaps)] : []),
    '',
  ];
}

export function formatDiffTable(diff: Diff): string {
  const waivers = diff.waivers.map((waiver) => `  ${describeWaiver(waiver)}`);
  const lines = [
    ...diff.sources.map(outlineOf).flatMap(sourceLines),
    ...(waivers.length > 0 ? ['Waivers:', ...waivers, ''] : []),
    verdictLine(diff),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}

/** A list, because ARM IDs and messages are too wide for a table. */
function listBlocks({ title, head, rows }: Table): string[] {
  const entries = rows.map((row) =>
    row.flatMap((cell, column) => (cell === '-' ? [] : `${head[column]}: ${text(cell)}`)).join(' · '),
  );
  return [`### ${text(title)}`, bullets(entries)];
}

function sourceBlocks({ title, facts, tables, gaps }: Outline): string[] {
  return [
    ...section(`## ${text(title)}`, facts.map(text)),
    ...tables.flatMap(listBlocks),
    ...section('### Not compared', gaps.map(text)),
  ];
}

export function formatDiffMarkdown(diff: Diff): string {
  return documentOf([
    '# ASO: before and after',
    verdictLine(diff),
    ...diff.sources.map(outlineOf).flatMap(sourceBlocks),
    ...section('## Waivers', diff.waivers.map(describeWaiver).map(text)),
  ]);
}
