import { describeFindings } from '../engine/finding-words';
import type { Report } from '../model/report';
import { finish } from '../model/util/work';
import { shareAcrossEnvironments } from './environments';
import { describeWhole, groupWithNotesApart } from './grouping';
import type { FormatOptions } from './options';
import type { SharedFinding } from './shared-findings';
import { answer } from './terminal/answer';
import { notChecked, scopeLines, waiverLines } from './terminal/coverage';
import { briefFindings, everyFinding, thingsToFix } from './terminal/findings';
import { placesOf } from './terminal/places';
import { DEFAULT_COLUMNS, render, spaced, whole, type Paragraph } from './terminal/screen';

export interface TableOptions extends FormatOptions {
  columns?: number;
  hasColor?: boolean;
  isVerbose?: boolean;
  /** What makes another command read the same, for a shell. Without it no command is suggested. */
  sameSource?: { args: string; takesFix: boolean };
}

const NEXT = 'Next: ';

function nextLines(
  findings: SharedFinding[],
  { gate, verdict }: Report,
  { sameSource, columns = DEFAULT_COLUMNS }: TableOptions,
): Paragraph[] {
  if (!sameSource) return [];
  const { args, takesFix } = sameSource;
  function command(name: string, result: string): string {
    const line = `aso-ready ${name} ${args}`.trim();
    const commented = `${line}  # ${result}`;
    return whole(NEXT.length + commented.length <= columns ? commented : line);
  }
  const things = thingsToFix(findings, gate);
  const first =
    things[0]?.findings[0] ?? findings.find(({ severity, waiver }) => severity !== 'info' && !waiver);
  const steps = [
    takesFix && things.some(({ isFixable }) => isFixable) && command('fix', 'a diff; --write applies it'),
    verdict === 'incomplete'
      ? 'Clear what was not checked, and check again.'
      : command('plan', 'the upgrade, step by step'),
    // `explain` compares nothing.
    first &&
      (gate?.base
        ? 'Add --verbose for the evidence, and the ids that a waiver takes.'
        : command(`explain ${first.rule}`, 'the evidence and the whole fix')),
  ].flatMap((step) => step || []);
  return steps.map((text, index) => ({ lead: index === 0 ? NEXT : ' '.repeat(NEXT.length), text }));
}

/** The answer first, then what to do, what was not checked, and what to run next. */
export function formatTable(report: Report, options: TableOptions = {}): string {
  const { columns = DEFAULT_COLUMNS, hasColor = false, isVerbose = false, groupBy } = options;
  const shared = shareAcrossEnvironments(report);
  const layout = {
    places: placesOf(report),
    columns,
    gate: report.gate,
    marksFixable: Boolean(options.sameSource),
  };
  const list = (findings: SharedFinding[]): Paragraph[] =>
    (isVerbose ? everyFinding : briefFindings)(findings, layout);
  const findings = groupBy
    ? finish(groupWithNotesApart(shared, groupBy)).map((section): Paragraph[] => [
        { text: `${section.title}: ${describeFindings(section.findings)}`, style: 'bold' },
        ...(section.whole ? [{ text: describeWhole(section) }] : []),
        ...list(section.findings),
      ])
    : [list(shared.findings)];
  const blocks = [
    answer(shared, report, isVerbose),
    ...findings,
    [
      ...notChecked(shared, isVerbose),
      ...waiverLines(report, isVerbose),
      ...scopeLines(report),
      ...nextLines(shared.findings, report, options),
    ],
  ];
  return render(spaced(blocks), { columns, hasColor });
}
