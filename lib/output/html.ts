import { describeFindings } from '../engine/finding-words';
import { describeManagedBy } from '../model/names';
import type { Report, ReportSource } from '../model/report';
import { groupBy } from '../model/util/collections';
import { describeSelector } from '../model/waiver';
import { hasEnvironments, shareAcrossEnvironments, sharedNotices, type SharedReport } from './environments';
import { fleetTable } from './fleet';
import { groupGaps, labelledGaps } from './gap-groups';
import { facts, findingGroups, list, longTable, status, table } from './html-parts';
import { STYLE } from './html-style';
import { markup, onLines, type Markup } from './markup';
import type { FormatOptions } from './options';
import type { Pieces } from './pieces';
import { HOW_TO_ACCEPT, linesToAccept } from './unread-sources';
import { describeEffect, describeGate } from './words/gate';
import { describeReading, describeTime, figures, headline } from './words/opening';
import { describeRead, describeUpgrade, explainVerdict } from './words/summary';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

function describeReader({ type, reader }: ReportSource): string | null {
  if (!reader && type !== 'cluster') return null;
  const user = reader?.user && `kubeconfig user ${reader.user}`;
  return (
    [reader?.subject, user].filter(Boolean).join(', ') ||
    'The credentials name nobody: kubectl auth whoami tells'
  );
}

function sourceFacts(source: ReportSource): Markup {
  const { name, type, verdict, readAt, read, reader, namespaces, operators, notices } = source;
  return markup`<h3>${name} <small>${type !== name && `${type} · `}${status(verdict)}</small></h3>
${facts([
  ['Upgrade', describeUpgrade(source)],
  ['Installed', operators.flatMap(({ evidence }) => evidence ?? []).join('; ')],
  ['Read', describeRead(read)],
  ['Read at', markup`<time datetime="${readAt}">${describeTime(readAt)}</time>`],
  ['Read as', describeReader(source)],
  ['Server', reader?.server],
  ['Namespaces', namespaces?.join(', ') ?? 'All'],
  ['Notices', list(notices)],
])}`;
}

function catalogueFacts({ tool, releases }: Report): Markup {
  const withSchemas = releases.filter(({ hasSchemas }) => hasSchemas);
  const versions = (some: Report['releases']): string => some.map(({ version }) => version).join(', ');
  return markup`<h3>Catalogue</h3>
${facts([
  ['Shipped with', `${tool.name} ${tool.version}`],
  ['Schemas', `${withSchemas[0]?.version} to ${withSchemas.at(-1)?.version}`],
  ['Without schemas', versions(releases.filter(({ hasSchemas }) => !hasSchemas))],
  ['Added locally', versions(releases.filter(({ isAdded }) => isAdded))],
])}`;
}

function fleet(report: Report): Markup {
  const [headings = [], ...rows] = fleetTable(report);
  const column = headings.indexOf('Verdict');
  return table(
    headings,
    rows.map((row) => row.map((cell, index) => (index === column ? status(cell) : cell))),
  );
}

function scope(report: Report): Markup {
  const details = onLines(report.sources.map(sourceFacts));
  if (!hasEnvironments(report)) return onLines([details, catalogueFacts(report)]);
  return onLines([
    markup`${list(sharedNotices(report))}`,
    markup`<details><summary>What was read of each</summary>${details}</details>`,
    catalogueFacts(report),
  ]);
}

function gapTable(report: SharedReport): Markup {
  const gaps = labelledGaps(report).map(({ uses, advice, ...gap }) =>
    uses ? { ...gap, message: `Not read: ${uses.join(', ')}. ${advice}` } : gap,
  );
  const toAccept = linesToAccept(report);
  return markup`${table(
    ['In', 'What', 'Why, and what to do'],
    groupGaps(gaps).map(({ source, subjects, message }) => [source, list(subjects), message]),
  )}${toAccept.length > 0 && markup`<h3>${HOW_TO_ACCEPT}</h3><pre>${onLines(toAccept)}</pre>`}`;
}

function waiverTable({ waivers }: Report): Markup {
  return table(
    ['State', 'Last day', 'Applies to', 'Effect', 'Reason'],
    waivers.map((waiver) => [
      status(waiver.state),
      waiver.expires,
      describeSelector(waiver),
      describeEffect(waiver),
      waiver.reason,
    ]),
  );
}

function* resourceTable({ resources, findings, sources }: Report): Pieces {
  const findingsOf = groupBy(findings, ({ resource }) => resource);
  yield* longTable(
    [
      ['Source', ({ source }) => sources.length > 1 && source],
      ['Namespace', ({ namespace }) => namespace],
      ['Kind', ({ kind }) => kind],
      ['Name', ({ name }) => name],
      [
        'API version',
        ({ group, version }) => markup`<span class="muted">${group}/<wbr>${version ?? 'not recorded'}</span>`,
      ],
      ['Managed by', ({ producer }) => producer && describeManagedBy(producer)],
      ['File', ({ location }) => location && `${location.file}:${location.line}`],
      ['Findings', ({ id }) => findingsOf.has(id) && describeFindings(findingsOf.get(id) ?? [])],
    ],
    resources,
  );
}

export function* formatHtml(whole: Report, options: FormatOptions = {}): Pieces {
  const report = shareAcrossEnvironments(whole);
  const { verdict, sources, gaps, waivers, findings, resources, tool } = report;
  const gate = describeGate(report);
  const all: [id: string, title: string, body: Pieces, items?: unknown[]][] = [
    ['findings', 'Findings', findingGroups(report, options.groupBy ?? 'producer'), findings],
    ['gaps', 'Not checked', [gapTable(report).source], gaps],
    ['waivers', 'Waivers', [waiverTable(report).source], waivers],
    ['scope', 'What was read', [scope(whole).source]],
    ['resources', 'Resources', resourceTable(whole), resources],
  ];
  const sections = all.filter(([, , , items]) => items?.length !== 0);
  yield markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headline(report)} (${sources.map(({ name }) => name).join(', ')})</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1 class="${verdict}">${headline(report)}</h1>
<p><b>${figures(report)}.</b> ${explainVerdict(report)}</p>
${report.filter && markup`<p>${report.filter.summary}</p>`}
${report.team && markup`<p>${report.team.summary}</p>`}
${gate && markup`<p>${gate}</p>`}
<p class="muted">${describeReading(report)}</p>
${sources.length > 1 && fleet(whole)}
<nav>${sections.map(([id, title]) => markup`<a href="#${id}">${title}</a>`)}</nav>
</header>
<main>
`.source;
  for (const [id, title, body, items] of sections) {
    yield markup`<section id="${id}"><h2>${title} <small>${items?.length.toLocaleString('en')}</small></h2>\n`
      .source;
    yield* body;
    yield '\n</section>\n';
  }
  yield markup`</main>
<footer class="muted">Made by ${tool.name} ${tool.version}, which reads Kubernetes objects and never Azure. <code>aso-ready explain RULE</code> gives the reason for a finding.</footer>
</body>
</html>
`.source;
}
