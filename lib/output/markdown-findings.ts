import { describeFindings, describeNote, timingOf } from '../engine/finding-words';
import type { Report } from '../model/report';
import { count, listSome } from '../model/util/words';
import type { Sized } from './fit';
import { compareFixes, describeProblem, type Fix } from './fixes';
import { groupWithNotesApart, type Grouping } from './grouping';
import { bullets, code, codeBlock, text } from './markdown-text';
import { subjectsOf, type Subjects } from './subjects';
import { describeCover, severityAndStatus } from './words/gate';

const NAMES_SHOWN = 5;

/** A fix is shown whole or not at all, so that none loses its warnings. */
export interface FixEntry extends Sized {
  fix: Fix;
  /** One object for all the entries under it. */
  heading: { markdown: string; position: number };
  markdown: string;
}

function factsOf({ findings }: Fix): string {
  return [code(findings[0].rule), ...timingOf(findings[0]), count(findings.length, 'finding')].join(' · ');
}

function fixMarkdown(fix: Fix, { nameAndPlaceOf }: Subjects): string {
  const { findings, advice } = fix;
  const [first] = findings;
  const link = first.note?.link ? `([upstream](${first.note.link}))` : '';
  const note = [text(describeNote(first)), link].filter(Boolean).join(' ');
  const names = findings.map((finding) => code(nameAndPlaceOf(finding)));
  return [
    `**${severityAndStatus(first)}** · ${factsOf(fix)}`,
    text(describeProblem(fix)),
    bullets([
      `In: ${listSome(names, NAMES_SHOWN)}`,
      ...(first.waiver ? [text(describeCover(first.waiver))] : []),
      ...(note ? [`Note: ${note}`] : []),
      `Fix: ${text(advice)}`,
    ]),
    ...first.commands.map(codeBlock),
  ].join('\n\n');
}

function noteMarkdown(fix: Fix): string {
  return `- ${severityAndStatus(fix.findings[0])} · ${factsOf(fix)}: ${text(describeProblem(fix))}`;
}

/** The most urgent first. An info gets one line, without its fix. */
export function fixEntries(report: Report, by: Grouping): FixEntry[] {
  const subjects = subjectsOf(report);
  return groupWithNotesApart(report, by)
    .flatMap(({ title, findings, fixes }, position) => {
      const heading = { markdown: `### ${text(title)}: ${describeFindings(findings)}`, position };
      return fixes.map((fix) => {
        const markdown = fix.findings[0].severity === 'info' ? noteMarkdown(fix) : fixMarkdown(fix, subjects);
        // Any one entry may be the only one that is kept under its heading.
        return { fix, heading, markdown, size: `${heading.markdown}\n\n${markdown}\n\n`.length };
      });
    })
    .sort((left, right) => compareFixes(left.fix, right.fix));
}
