import { adviceOf, describeFindings } from '../../engine/finding-words';
import { failsGate } from '../../engine/report/gate';
import { compareFindings, type Finding } from '../../model/finding';
import type { Gate } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import type { SharedFinding } from '../shared-findings';
import { describeCover, statusOf } from '../words/gate';
import { labelOf } from '../words/opening';
import { entriesOf, type Entry } from './entries';
import type { Places } from './places';
import { spaced, whole, type Paragraph, type Style } from './screen';

const MARKS = { blocker: '✖ ', warning: '⚠ ', info: '· ' };
const STYLES: Record<Finding['severity'], Style> = { blocker: 'red', warning: 'yellow', info: 'bold' };
const INDENT = '  ';
const FIXABLE = ' `aso-ready fix` can do it.';

export interface Layout {
  places: Places;
  columns: number;
  gate?: Gate;
  /** Not after `fix`, which has made what it can. */
  marksFixable: boolean;
}

function tagOf([first]: Entry['findings']): string {
  return whole(`[${[first.rule, statusOf(first)].filter(Boolean).join(', ')}]`);
}

function cautionsOf({ cautions }: Entry): Paragraph[] {
  return cautions.map((text) => ({ lead: `${INDENT}! `, text, style: 'bold' }));
}

function isOnInstallation({ findings }: Entry): boolean {
  return findings.every(({ resource, location }) => resource === null && !location);
}

function headline({ findings, title }: Entry, place = ''): Paragraph {
  const [{ severity }] = findings;
  const text = `${title}${title.includes(place) ? '' : `: ${place}`} ${tagOf(findings)}`;
  return { lead: MARKS[severity], text, style: STYLES[severity] };
}

function fits({ lead = '', text }: Paragraph, columns: number): boolean {
  return lead.length + text.length <= columns;
}

function inFull(entry: Entry, { places, columns, marksFixable }: Layout): Paragraph[] {
  const { findings, fixes, isFixable } = entry;
  const lines = places.each(findings, columns - INDENT.length);
  const joined = headline(entry, lines.join(', '));
  return [
    ...(isOnInstallation(entry) && fits(joined, columns)
      ? [joined]
      : [headline(entry), ...lines.map((text) => ({ lead: INDENT, text }))]),
    { lead: `${INDENT}Fix: `, text: `${fixes.join(' ')}${isFixable && marksFixable ? FIXABLE : ''}` },
    ...cautionsOf(entry),
  ];
}

/** The operator is found without its name, but what a change has removed is not. */
function onALine(entry: Entry, { places, columns, gate }: Layout): Paragraph[] {
  const line = headline(entry, places.brief(entry.findings));
  const isNeeded = !isOnInstallation(entry) || gate?.base !== undefined;
  return [isNeeded || fits(line, columns) ? line : headline(entry), ...cautionsOf(entry)];
}

export function thingsToFix(findings: SharedFinding[], gate?: Gate): Entry[] {
  return entriesOf(
    findings.filter((finding) => failsGate(finding, gate)),
    true,
  );
}

/** What fails the gate in full; other blockers and new warnings on a line each; the rest as a count. */
export function briefFindings(findings: SharedFinding[], layout: Layout): Paragraph[] {
  const passing = findings.filter((finding) => !failsGate(finding, layout.gate));
  const isListed = ({ severity, waiver, isNew }: Finding): boolean =>
    !waiver && (severity === 'blocker' || (severity === 'warning' && isNew !== false));
  const rest = describeFindings(passing.filter((finding) => !isListed(finding)));
  const things = thingsToFix(findings, layout.gate);
  const isSaid = ({ findings: [{ rule }] }: Entry, caution: string): boolean =>
    things.some((thing) => thing.findings[0].rule === rule && thing.cautions.includes(caution));
  const lines = entriesOf(passing.filter(isListed), false).flatMap((entry) =>
    onALine({ ...entry, cautions: entry.cautions.filter((caution) => !isSaid(entry, caution)) }, layout),
  );
  const counted: Paragraph[] = rest
    ? [{ lead: MARKS.info, text: `With --verbose: ${rest}.`, style: 'dim' }]
    : [];
  return spaced([things.flatMap((entry) => inFull(entry, layout)), [...lines, ...counted]]);
}

/** Every finding with its id and evidence, under the whole message and fix. `more` adds to each such group. */
export function everyFinding(
  findings: SharedFinding[],
  { places, marksFixable }: Layout,
  more: (first: Finding) => Paragraph[] = () => [],
): Paragraph[] {
  const alike = groupBy(
    findings.toSorted(compareFindings),
    ({ severity, message, remedy, waiver, isNew, note }) =>
      JSON.stringify([severity, message, remedy, waiver, isNew, note]),
  );
  return spaced(
    [...alike.values()].map((own) => {
      const [first] = own;
      const { severity, rule, message, waiver, commands } = first;
      const mark = marksFixable && own.every(({ isFixable }) => isFixable) ? FIXABLE : '';
      return [
        {
          lead: MARKS[severity],
          text: `${labelOf(first)}: ${message} [${rule}]`,
          style: STYLES[severity],
        },
        ...[...groupBy(own, ({ evidence }) => evidence)].flatMap(([evidence, same]) => [
          ...same.map((finding) => ({
            lead: INDENT,
            text: `${places.full(finding)} ${whole(`(id ${finding.id})`)}`,
          })),
          { lead: `${INDENT}Evidence: `, text: evidence },
        ]),
        ...(waiver ? [{ lead: INDENT, text: describeCover(waiver) }] : []),
        { lead: `${INDENT}Fix: `, text: `${adviceOf(first)}${mark}` },
        ...commands.map((command) => ({ lead: INDENT.repeat(2), text: whole(command) })),
        ...more(first),
      ];
    }),
  );
}
