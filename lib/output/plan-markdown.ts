import { describeCascade } from '../engine/report/cascade';
import { displayNameAndPlace } from '../model/names';
import type { Plan, PlannedUpgrade, SourcePlan, Step } from '../model/plan';
import { groupGaps } from './gap-groups';
import { bullets, codeBlock, documentOf, section, text } from './markdown-text';
import { describeWaiver } from './words/gate';
import {
  describeReachable,
  describeRequired,
  describeStop,
  describeWayBack,
  RECOVERY_TITLE,
  stepFacts,
} from './words/plan';
import { describeRead, meaningOf } from './words/summary';

function stepBlocks(step: Step, index: number): string[] {
  const { title, details, resources, commands, reach } = step;
  return [
    `**${index + 1}. ${text(title)}**`,
    ...[...details, ...stepFacts(step, resources.length, reach ? describeCascade(reach) : null)].map(text),
    bullets(resources.map(displayNameAndPlace).map(text)),
    ...commands.map(codeBlock),
  ];
}

function upgradeBlocks(upgrade: PlannedUpgrade): string[] {
  return [
    `## ${upgrade.from ? `${upgrade.from} to` : 'To'} ${upgrade.to}${upgrade.forcedBy.length > 0 ? ' (required version)' : ''}`,
    bullets([
      ...upgrade.forcedBy.map((reason) => `**${describeStop(upgrade)}:** ${text(reason)}`),
      ...upgrade.notes.map(({ summary, link }) => `${text(summary)} ([upstream](${link}))`),
      `**Way back:** ${text(describeWayBack(upgrade))}`,
    ]),
    ...upgrade.steps.flatMap(stepBlocks),
  ];
}

function sourceBlocks(
  { name, verdict, read, notices, installed, target, reachable, first, hops, recovery }: SourcePlan,
  { gaps, waivers }: Plan,
): string[] {
  const own = groupGaps(gaps.filter(({ source }) => source === name));
  const hasWaived = waivers.some(({ state, url }) => state === 'active' && !url);
  return [
    `# ${text(name)}: ASO ${installed ? `${installed} ` : ''}to ${target}`,
    bullets([
      `**Verdict:** ${verdict}. ${meaningOf(verdict, hasWaived, read.resources, [{ read }])}`,
      `**Newest release reachable today:** ${describeReachable(reachable, own.length)}.`,
      `**Required versions:** ${describeRequired(hops) || 'none'}.`,
      [`**Read:** ${describeRead(read)}.`, ...notices.map(text)].join(' '),
    ]),
    hops.length > 1
      ? 'Plan again before each upgrade step: its commands assume that every earlier step was taken as written.'
      : '',
    ...section(
      '## Not checked',
      own.map(({ reason, subjects, message }) => text(`${reason}: ${subjects.join(', ')}: ${message}`)),
    ),
    ...(first.length > 0 ? ['## First', ...first.flatMap(stepBlocks)] : []),
    ...hops.flatMap(upgradeBlocks),
    ...(recovery.length > 0 ? [`## ${RECOVERY_TITLE}`, ...recovery.flatMap(stepBlocks)] : []),
  ];
}

function waiverBlocks({ waivers }: Plan): string[] {
  if (waivers.length === 0) return [];
  return [
    '# Waivers',
    'A waiver changes the verdict alone: what it covers still breaks, and keeps its steps.',
    bullets(waivers.map(describeWaiver).map(text)),
  ];
}

export function formatPlan(plan: Plan): string {
  return documentOf([
    ...plan.sources.flatMap((source) => sourceBlocks(source, plan)),
    ...waiverBlocks(plan),
    '# Announced, with no date',
    bullets(plan.announcements.map(({ summary, link }) => `${text(summary)} ([upstream](${link}))`)),
  ]);
}
