import { partition } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import { describeFindings, timingOf } from '../engine/finding-words';
import type { Report } from '../model/report';
import { count, listSome } from '../model/util/words';
import { gather, inTurn, type Work } from '../model/util/work';
import { fit, type Sized } from './fit';
import { compareFixes, problemsOf, type Fix } from './fixes';
import { describeWhole, groupWithNotesApart, type Grouping, type Section } from './grouping';
import { bullets, code, codeBlock, text } from './markdown-text';
import { inEnvironments, subjectsOf, type Subjects } from './subjects';
import { describeCover } from './words/gate';
import { labelOf } from './words/opening';

const NAMES_SHOWN = 5;
const PROBLEMS_IN_A_COMMENT = 3;
/** For the line that says what a group leaves out. */
const ROOM_FOR_LEFT_OUT = 150;

/** A fix is shown whole or not at all, so that none loses its warnings. */
interface FixEntry extends Sized {
  fix: Fix;
  markdown: string;
}

/** Its size is that of its title and counts. */
export interface GroupEntry extends Sized {
  section: Section;
  counts: string;
  entries: FixEntry[];
}

function namesBlocks(names: string[], isComment: boolean): string[] {
  if (isComment || names.length <= NAMES_SHOWN) return [`In ${listSome(names, NAMES_SHOWN)}.`];
  const rest = names.slice(NAMES_SHOWN);
  return [
    `In ${names.slice(0, NAMES_SHOWN).join(', ')}`,
    `<details><summary>and ${rest.length} more</summary>\n\n${bullets(rest)}\n\n</details>`,
  ];
}

function fixMarkdown(fix: Fix, subjects: Subjects, isComment: boolean): string {
  const { findings, advice } = fix;
  const [first] = findings;
  const problems = problemsOf(fix);
  const shown = isComment ? problems.slice(0, PROBLEMS_IN_A_COMMENT) : problems;
  const more = sumBy(problems.slice(shown.length), (problem) => problem.findings.length);
  const facts = [code(first.rule), ...timingOf(first), count(findings.length, 'finding')];
  const link = first.note?.link ? ` ([upstream](${first.note.link}))` : '';
  return [
    `**${labelOf(first)}** · ${facts.join(' · ')}`,
    ...shown.flatMap((problem) => [
      text(problem.message),
      ...namesBlocks(
        problem.findings.map((finding) =>
          `${code(subjects.nameAndPlaceOf(finding))} ${text(inEnvironments(finding, subjects))}`.trimEnd(),
        ),
        isComment,
      ),
    ]),
    ...(more > 0 ? [`And ${more} more with the same fix.`] : []),
    bullets([...(first.waiver ? [text(describeCover(first.waiver))] : []), `Fix: ${text(advice)}${link}`]),
    ...first.commands.map(codeBlock),
  ].join('\n\n');
}

export function* groupEntries(report: Report, by: Grouping, isComment: boolean): Work<GroupEntry[]> {
  const subjects = subjectsOf(report);
  return yield* inTurn(yield* groupWithNotesApart(report, by), function* (section) {
    const counts = `${text(section.title)}: ${describeFindings(section.findings)}`;
    // Any one entry may be the only one that is kept under its heading.
    const frame = describeWhole(section).length + ROOM_FOR_LEFT_OUT;
    const entries = yield* gather(section.fixes, (fix) => {
      const markdown = fixMarkdown(fix, subjects, isComment);
      return [{ fix, markdown, size: markdown.length + frame }];
    });
    return { section, counts, entries, size: `- ${counts}\n`.length };
  });
}

/** Across all groups. */
export function mostUrgentFirst(groups: GroupEntry[]): FixEntry[] {
  return groups.flatMap(({ entries }) => entries).sort((left, right) => compareFixes(left.fix, right.fix));
}

/** The groups whose counts fit in `room`, the most urgent first. */
export function countedGroups(groups: GroupEntry[], room: number): GroupEntry[] {
  const kept = fit([groups], room);
  return groups.filter((group) => kept.has(group));
}

export function leftOut(what: string): string {
  return `**Left out to fit a comment: ${what}.** ${code('-o markdown')} has everything.`;
}

export function findingBlocks(groups: GroupEntry[], isKept: (item: Sized) => boolean): string[] {
  const missingIn = (some: GroupEntry[]): string =>
    describeFindings(
      some.flatMap(({ entries }) => entries.flatMap((entry) => (isKept(entry) ? [] : entry.fix.findings))),
    );
  const [detailed, others] = partition(groups, ({ entries }) => entries.some(isKept));
  const [counted, summed] = partition(others, isKept);
  const missing = missingIn(groups);
  return [
    ...detailed.flatMap((group) => [
      `### ${group.counts}`,
      describeWhole(group.section),
      ...group.entries.filter(isKept).map(({ markdown }) => markdown),
      group.entries.every(isKept) ? '' : `Not shown here: ${missingIn([group])}.`,
    ]),
    others.length > 0 ? '### Counted only' : '',
    bullets([
      ...counted.map(({ counts }) => counts),
      ...(summed.length > 0 ? [`${count(summed.length, 'more group')}: ${missingIn(summed)}`] : []),
    ]),
    missing && leftOut(missing),
  ];
}
