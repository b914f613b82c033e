import { describeFindings, timingOf } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import type { Report } from '../model/report';
import { count } from '../model/util/words';
import { problemsOf, type Fix } from './fixes';
import { describeWhole, groupWithNotesApart, type Grouping } from './grouping';
import { markup, onLines, type Content, type Markup } from './markup';
import { textOf, type Pieces } from './pieces';
import { inEnvironments, subjectsOf, type Subjects } from './subjects';
import { describeCover } from './words/gate';
import { labelOf } from './words/opening';

/** A fact without a value is left out. */
export function facts(entries: [label: string, value: Content][]): Markup {
  const known = entries.filter(([, value]) => value);
  return markup`<dl>${known.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

export function list(items: Content[]): Markup | null {
  return items.length > 0 ? markup`<ul>${onLines(items.map((item) => markup`<li>${item}</li>`))}</ul>` : null;
}

type Column<Row> = [heading: string, cellOf: (row: Row) => Content];

/** A column that is empty in every row is left out. */
export function* longTable<Row>(columns: Column<Row>[], rows: Row[]): Pieces {
  const used = columns.filter(([, cellOf]) => rows.some(cellOf));
  const head = used.map(([heading]) => markup`<th scope="col">${heading}</th>`);
  yield markup`<table><thead><tr>${head}</tr></thead><tbody>\n`.source;
  for (const row of rows)
    yield markup`<tr>${used.map(([, cellOf]) => markup`<td>${cellOf(row)}</td>`)}</tr>\n`.source;
  yield '</tbody></table>';
}

export function table(headings: string[], rows: Content[][]): Markup {
  const columns = headings.map((heading, index): Column<Content[]> => [heading, (row) => row[index]]);
  return { source: textOf(longTable(columns, rows)) };
}

/** A verdict, severity or state: the word, in its colour. */
export function status(word: string, colour = word): Markup {
  return markup`<b class="${colour}">${word}</b>`;
}

const NAMES_SHOWN = 5;

/** Every one is there, with its evidence where the others do not share that. */
function affected(findings: Finding[], isEvidenceShared: boolean, subjects: Subjects): Markup {
  const items = findings.map(
    (finding) =>
      markup`${subjects.nameAndPlaceOf(finding)}${inEnvironments(finding, subjects)}${!isEvidenceShared && markup` <span class="muted">${finding.evidence}</span>`}`,
  );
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
  const problems = problemsOf(fix).map(
    (problem) => markup`<p><b>${problem.message}</b></p>
${facts([['In', affected(problem.findings, isEvidenceShared, subjects)]])}`,
  );
  return markup`<article>
<p>${status(labelOf(first), waiver ? 'waived' : severity)} <span class="muted">\u00B7 <code>${rule}</code> \u00B7 ${timing}</span></p>
${onLines(problems)}
${facts([
  ['Waiver', waiver && describeCover(waiver)],
  ['Field', path && markup`<code>${path}</code>`],
  ['Fix', [advice, commands.map((command) => markup`<pre>${onLines(command.split('\n'))}</pre>`)]],
  ['Evidence', isEvidenceShared && evidence],
  ['Upstream', note?.link && markup`<span class="muted">${note.link}</span>`],
])}
</article>`;
}

export function* findingGroups(report: Report, by: Grouping): Pieces {
  const subjects = subjectsOf(report);
  for (const [index, section] of (yield* groupWithNotesApart(report, by)).entries()) {
    if (index > 0) yield '\n';
    yield onLines([
      markup`<h3>${section.title} <small>${describeFindings(section.findings)}</small></h3>`,
      section.whole && markup`<p class="muted">${describeWhole(section)}</p>`,
    ]).source;
    for (const fix of section.fixes) yield `\n${fixArticle(fix, subjects).source}`;
  }
}
