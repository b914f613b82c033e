import { count, listSome, printable } from '../model/util/words';
import {
  CHECK_TITLES,
  type Problem,
  type SourceVerification,
  type Verification,
  type VerifyCheck,
} from '../model/verification';
import { bullets, codeBlock, documentOf, text } from './markdown-text';

const SUBJECTS_SHOWN = 5;
const PROBLEMS_SHOWN = 20;

const SIGNS: Record<VerifyCheck['verdict'], string> = {
  passed: '✔',
  failed: '✖',
  incomplete: '?',
  skipped: '–',
};

function titlesOf({ checks }: SourceVerification, verdict: VerifyCheck['verdict']): string {
  return checks.flatMap((check) => (check.verdict === verdict ? CHECK_TITLES[check.id] : [])).join(', ');
}

function firstProblem({ checks, verdict }: SourceVerification): Problem | undefined {
  const problems = checks.flatMap((check) => check.problems).filter((each) => each.verdict === verdict);
  return problems.find(({ isFinal }) => isFinal) ?? problems[0];
}

function describeSubjects({ subjects }: Problem, shown = SUBJECTS_SHOWN): string {
  return listSome(subjects, shown);
}

function answerOf(source: SourceVerification, target: string): string {
  const { name, verdict } = source;
  const skipped = titlesOf(source, 'skipped');
  const reason = {
    passed: skipped ? `Not checked: ${skipped}.` : 'Every check passed.',
    incomplete: `Nothing failed, but this could not be confirmed: ${titlesOf(source, 'incomplete')}.`,
    failed: `Do not go on: see ${titlesOf(source, 'failed')}.`,
  }[verdict];
  return `${name}, ASO ${target}: ${verdict.toUpperCase()}. ${reason}`;
}

function fleetLines({ verdict, sources }: Verification): string[] {
  const passed = sources.filter((source) => source.verdict === 'passed').length;
  return sources.length > 1
    ? [`${verdict.toUpperCase()}: ${passed} of ${count(sources.length, 'cluster')} passed.`]
    : [];
}

function moreProblems({ problems }: VerifyCheck): string[] {
  const more = problems.length - PROBLEMS_SHOWN;
  return more > 0 ? [`${count(more, 'more problem')}: see -o json.`] : [];
}

function checkLines(check: VerifyCheck): string[] {
  const lines = [
    check.summary,
    ...check.problems
      .slice(0, PROBLEMS_SHOWN)
      .flatMap((problem) => [
        problem.message,
        ...[describeSubjects(problem), ...problem.commands].filter(Boolean).map((line) => `  ${line}`),
      ]),
    ...moreProblems(check),
    ...check.notes,
  ].filter(Boolean);
  const head = `${SIGNS[check.verdict]} ${CHECK_TITLES[check.id].padEnd(17)}`;
  return lines.map((line, index) => `${index === 0 ? head : ' '.repeat(head.length)}${line}`);
}

export function formatVerificationTable(verification: Verification): string {
  const blocks = [
    fleetLines(verification),
    ...verification.sources.flatMap((source) => [
      [answerOf(source, verification.target)],
      source.checks.flatMap(checkLines),
    ]),
  ].filter((lines) => lines.length > 0);
  return `${blocks.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`;
}

function checkBlocks(check: VerifyCheck): string[] {
  return [
    `**${CHECK_TITLES[check.id]}: ${check.verdict}.** ${text(check.summary)}`.trim(),
    ...check.problems
      .slice(0, PROBLEMS_SHOWN)
      .flatMap((problem) => [
        bullets([text(`${problem.message} ${describeSubjects(problem)}`)]),
        ...problem.commands.map(codeBlock),
      ]),
    ...[...moreProblems(check), ...check.notes].map(text),
  ];
}

export function formatVerificationMarkdown(verification: Verification): string {
  return documentOf([
    ...fleetLines(verification),
    ...verification.sources.flatMap((source) => [
      `# ${text(answerOf(source, verification.target))}`,
      `Read ${source.readAt}.`,
      ...source.checks.flatMap(checkBlocks),
    ]),
  ]);
}

/** One line on what a cluster is being waited for. */
export function describeProgress(source: SourceVerification): string {
  const problem = firstProblem(source);
  const subjects = problem?.subjects.length ? ` (${describeSubjects(problem, 1)})` : '';
  return printable(`${source.name}: ${problem?.message ?? 'passed.'}${subjects}`);
}
