import { describeProducer, displayNameAndPlace } from '../inventory/names';
import { groupGaps, describeReach, VERDICT_MEANINGS } from '../report/summary';
import { count, listSome, printable } from '../shared/words';
import type { Hop, Plan, SourcePlan, Step } from './types';

const SUBJECTS_SHOWN = 10;

/** Names come from users' objects, and must not turn into links, tags or emphasis. */
function text(words: string): string {
  return printable(words).replace(/[\\*[\]<>|~&]|(?<![A-Za-z0-9])_/g, '\\$&');
}

function codeBlock(command: string): string {
  const longestRun = Math.max(2, ...(command.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}sh\n${command.split('\n').map(printable).join('\n')}\n${fence}`;
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

function stepBlocks(
  { title, details, earliest, resources, producer, commands, reach }: Step,
  number: number,
): string[] {
  const facts = [
    earliest && `Possible from ${earliest}.`,
    producer &&
      resources.length > 0 &&
      `One fix in ${describeProducer(producer)} covers ${count(resources.length, 'resource')}.`,
  ].filter(Boolean);
  return [
    `**${number}. ${text(title)}**`,
    ...[
      ...details,
      facts.join(' '),
      reach ? `As its policies stand, deleting it ${describeReach(reach)}.` : '',
    ].map(text),
    bullets(resources.map(displayNameAndPlace).map(text)),
    ...commands.map(codeBlock),
  ];
}

function wayBackLine({ from, wayBack: { possible, kinds } }: Hop): string {
  if (possible === null) return 'not known.';
  return possible
    ? 'no kind in use changes its storage version, though upstream does not support downgrades.'
    : `none. ${from} cannot read what is then stored for ${listSome(kinds, SUBJECTS_SHOWN)}.`;
}

function hopBlocks(hop: Hop): string[] {
  return [
    `## ${hop.from ? `${hop.from} to` : 'To'} ${hop.to}${hop.forcedBy.length > 0 ? ' (forced stop)' : ''}`,
    bullets([
      ...hop.forcedBy.map((reason) => `**Stop on ${hop.to}:** ${text(reason)}`),
      ...hop.notes.map(({ summary, link }) => `${text(summary)} ([upstream](${link}))`),
      `**Way back:** ${text(wayBackLine(hop))}`,
    ]),
    ...hop.steps.flatMap((step, index) => stepBlocks(step, index + 1)),
  ];
}

function sourceBlocks(
  { name, verdict, installed, target, reachable, first, hops }: SourcePlan,
  { gaps }: Plan,
): string[] {
  const own = groupGaps(gaps.filter(({ source }) => source === name));
  const forced = hops.filter(({ forcedBy }) => forcedBy.length > 0).map(({ to }) => to);
  return [
    `# ${text(name)}: ASO ${installed ? `${installed} ` : ''}to ${target}`,
    bullets([
      `**Verdict:** ${verdict}. ${VERDICT_MEANINGS[verdict]}`,
      `**Newest release reachable today:** ${reachable ?? 'none'}${own.length > 0 ? ', as far as could be read' : ''}.`,
      `**Forced stops:** ${forced.join(', ') || 'none'}.`,
    ]),
    hops.length > 1
      ? 'Plan again before each hop: its commands assume that every step before it was taken as written.'
      : '',
    ...(own.length > 0
      ? [
          '## Not read or not judged',
          bullets(
            own.map(({ reason, subjects, message }) =>
              text(`${reason}: ${listSome(subjects, SUBJECTS_SHOWN)}: ${message}`),
            ),
          ),
        ]
      : []),
    ...(first.length > 0 ? ['## First', ...first.flatMap((step, index) => stepBlocks(step, index + 1))] : []),
    ...hops.flatMap(hopBlocks),
  ];
}

export function formatPlan(plan: Plan): string {
  const blocks = [
    ...plan.sources.flatMap((source) => sourceBlocks(source, plan)),
    '# Announced, with no date',
    bullets(plan.announcements.map(({ summary, link }) => `${text(summary)} ([upstream](${link}))`)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
