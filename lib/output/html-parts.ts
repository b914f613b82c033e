import { describeFindings, describeNote, timingOf } from '../engine/finding-words';
import type { Report } from '../model/report';
import { count } from '../model/util/words';
import { describeProblem, type Fix } from './fixes';
import { groupWithNotesApart, type Grouping } from './grouping';
import { markup, onLines, type Content, type Markup } from './markup';
import { inEnvironments, subjectsOf, type Subjects } from './subjects';
import { describeCover, severityAndStatus } from './words/gate';

/** A fact without a value is left out. */
export function facts(entries: [label: string, value: Content][]): Markup {
  const known = entries.filter(([, value]) => value);
  return markup`<dl>${known.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

export function list(items: Content[]): Markup | null {
  return items.length > 0 ? markup`<ul>${onLines(items.map((item) => markup`<li>${item}</li>`))}</ul>` : null;
}

/** A column that is empty in every row is left out. */
export function table(headings: string[], rows: Content[][]): Markup {
  if (rows.length === 0) return markup`<p class="muted">None.</p>`;
  const isUsed = headings.map((_, column) => rows.some((row) => row[column]));
  const head = headings.map((heading, column) => isUsed[column] && markup`<th scope="col">${heading}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, column) => isUsed[column] && markup`<td>${cell}</td>`)}</tr>`,
  );
  return markup`<table><thead><tr>${head}</tr></thead><tbody>\n${onLines(body)}\n</tbody></table>`;
}

/** A verdict, severity or state: the word, in its colour. */
export function status(word: string, colour = word): Markup {
  return markup`<b class="${colour}">${word}</b>`;
}

const NAMES_SHOWN = 5;

/** Every one is there, with whatever it does not share with the others. */
function affected({ findings, messages }: Fix, isEvidenceShared: boolean, subjects: Subjects): Markup {
  const items = findings.map((finding) => {
    const own = [messages.length > 1 && finding.message, !isEvidenceShared && finding.evidence]
      .filter(Boolean)
      .join(' ');
    return markup`${subjects.nameAndPlaceOf(finding)}${inEnvironments(finding, subjects)}${own && markup` <span class="muted">${own}</span>`}`;
  });
  const rest = items.slice(NAMES_SHOWN);
  return markup`${list(items.slice(0, NAMES_SHOWN))}${
    rest.length > 0 && markup`<details><summary>and ${rest.length} more</summary>${list(rest)}</details>`
  }`;
}

function fixArticle(fix: Fix, subjects: Subjects): Markup {
  const { findings, advice } = fix;
  const [first] = findings;
  const { severity, rule, path, waiver, note, evidence, commands } = first;
  const isEvidenceShared = findings.every((finding) => finding.evidence === evidence);
  const timing = [...timingOf(first), count(findings.length, 'finding')].join(' · ');
  return markup`<article>
<p>${status(severityAndStatus(first), waiver ? 'waived' : severity)} <span class="muted">· <code>${rule}</code> · ${timing}</span></p>
<p><b>${describeProblem(fix)}</b></p>
${facts([
  ['Waiver', waiver && describeCover(waiver)],
  ['In', affected(fix, isEvidenceShared, subjects)],
  ['Path', path && markup`<code>${path}</code>`],
  ['Evidence', isEvidenceShared && evidence],
  ['Note', note && markup`${describeNote(first)} <span class="muted">${note.link}</span>`],
  ['Fix', [advice, commands.map((command) => markup`<pre>${onLines(command.split('\n'))}</pre>`)]],
])}
</article>`;
}

export function findingGroups(report: Report, by: Grouping): Markup {
  if (report.findings.length === 0) return markup`<p class="muted">None.</p>`;
  const subjects = subjectsOf(report);
  return onLines(
    groupWithNotesApart(report, by).flatMap(({ title, findings, fixes }) => [
      markup`<h3>${title} <small>${describeFindings(findings)}</small></h3>`,
      ...fixes.map((fix) => fixArticle(fix, subjects)),
    ]),
  );
}
