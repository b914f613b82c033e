import type { Log } from 'sarif';
import { describe, expect, it } from 'vitest';
import { managedCluster, operators } from '../../test/support/fixtures';
import {
  csvRows,
  fromChart,
  htmlElements,
  markdownElements,
  oldCluster,
  xmlElements,
  type Element,
} from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import { buildReport } from '../engine/report/build';
import { createInventory } from '../model/create-inventory';
import { printable } from '../model/util/words';
import { buildPlan } from '../operators/aso/plan/build';
import { formatCsv } from './csv';
import { formatHtml } from './html';
import { formatJunit } from './junit';
import { formatMarkdown } from './markdown';
import { textOf } from './pieces';
import { formatPlan } from './plan-markdown';
import { formatSarif } from './sarif';
import { formatTable } from './table';

const NAMES = [
  '<img src=x onerror=alert(1)>',
  '</style></title><script>alert(1)</script><!--',
  '[x](https://evil.example) ![y](z)',
  'https://evil.example www.evil.example me@evil.example',
  '@octocat #123 GH-7 a/b#4 :smile: $x$ 1a2b3c4d',
  '**bold** _em_ ~~gone~~ &amp; back\\',
  'a | b\n--- | ---',
  `it's "quoted", twice; or so`,
  '`a` `` b ``` c`',
  'one\n\n# two\r\n- three',
  ']]><![CDATA[',
  "=cmd|' /C calc'!A0",
  '+1+1',
  '- item',
  '1. item',
  '[x\\](y)',
  '{0} 100% a?b#c',
  'bell\u0007 \u001b[2J \u202e',
];

const PLACES = ['name', 'namespace', 'file', 'producer', 'field', 'reason', 'gap', 'source'] as const;
type Place = (typeof PLACES)[number];

function checked(place: Place, name: string) {
  const at = (own: Place) => (own === place ? name : `plain-${own}`);
  const metadata = fromChart('chart');
  const objects = [
    oldCluster('aks', metadata),
    managedCluster('v1api20240901', { [at('field')]: 1 }, 'typo'),
  ];
  // Set after reading, which masks some of these as if they were secrets.
  const named = { name: at('name'), namespace: at('namespace'), location: { file: at('file'), line: 1 } };
  const resources = manifestInventory(objects).resources.map((resource) => ({
    ...resource,
    ...named,
    managedBy: resource.managedBy.map((producer) => ({ ...producer, name: at('producer') })),
  }));
  const gaps = [{ reason: 'parse-error' as const, subject: at('gap'), message: 'Not read.' }];
  const inventories = [createInventory({ name: at('source'), type: 'manifests', resources, gaps })];
  const waivers = [{ rule: 'version-removed', reason: at('reason'), expires: '2999-01-01' }];
  const options = { target: 'v2.20.0', waivers };
  const report = buildReport(inventories, options, operators);
  // A path quotes an odd key in its own way.
  const written =
    place === 'field' ? report.findings.find(({ rule }) => rule === 'already-invalid')!.path! : name;
  return { report, plan: buildPlan(inventories, options, operators), written, shown: printable(written) };
}

/** Whether a word is set as code is the format's own affair. */
function shapeOf(elements: Element[]) {
  return elements
    .filter(({ name }) => name !== 'code')
    .map(({ name, attributes }) => `${name} ${Object.keys(attributes)} ${attributes.href}`);
}

describe.each(PLACES)('a hostile %s', (place) => {
  const plain = checked(place, 'plain-name');
  const cases = NAMES.map((name) => [name, checked(place, name)] as const);

  it.each(cases)('stays text in markdown: %j', (_, { report, plan, shown }) => {
    for (const [output, harmless] of [
      [textOf(formatMarkdown(report)), textOf(formatMarkdown(plain.report))],
      [formatPlan(plan), formatPlan(plain.plan)],
    ] as const) {
      const elements = markdownElements(output);
      const outsideCode = elements.filter(({ name }) => name !== 'code').map(({ ownText }) => ownText);
      expect(elements[0]!.text).toContain(shown);
      expect(shapeOf(elements)).toEqual(shapeOf(markdownElements(harmless)));
      expect(outsideCode.join(' ')).not.toMatch(/[@$]|#\d|GH-7|:smile:|evil|1a2b3c4d/);
    }
  });

  it.each(cases)('stays text in html, junit and the table: %j', (_, { report, shown }) => {
    const html = htmlElements(textOf(formatHtml(report)));
    expect(html[0]!.text).toContain(shown);
    expect(shapeOf(html)).toEqual(shapeOf(htmlElements(textOf(formatHtml(plain.report)))));

    const xml = xmlElements(textOf(formatJunit(report)));
    expect(shapeOf(xml)).toEqual(shapeOf(xmlElements(textOf(formatJunit(plain.report)))));
    const words = xml.flatMap(({ ownText, attributes }) => [ownText, ...Object.values(attributes)]);
    expect(words.join(' ')).toContain(shown);

    for (const isVerbose of [false, true]) {
      const options = { groupBy: 'producer', columns: Infinity, isVerbose } as const;
      const table = formatTable(report, options);
      expect(table).toContain(shown);
      expect(table.split('\n')).toHaveLength(formatTable(plain.report, options).split('\n').length);
    }
  });

  it.each(cases)('stays text in csv and sarif: %j', (_, { report, written, shown }) => {
    const rows = csvRows(textOf(formatCsv(report)));
    const cells = rows.flatMap((row) => Object.values(row));
    expect(rows).toHaveLength(csvRows(textOf(formatCsv(plain.report))).length);
    expect(cells.filter((cell) => /^\s*[=+\-@]|^[\t\r]/.test(cell))).toEqual([]);
    expect(cells.join(' ')).toContain(written.split('\n').map(printable).join('\n'));

    const [run] = (JSON.parse(textOf(formatSarif(report))) as Log).runs;
    const texts = [...run!.results!, ...run!.invocations![0]!.toolExecutionNotifications!]
      .map(({ message }) => message.text!)
      .join(' ');
    const uris = run!.results!.map(
      ({ locations }) => locations![0]!.physicalLocation!.artifactLocation!.uri!,
    );
    const escapes = written.includes('](') ? /\\([\\[\]])|\{(\{)|\}(\})/g : /()\{(\{)|\}(\})/g;
    expect(texts.replace(escapes, '')).not.toMatch(/\]\(|[{}]/);
    expect(uris.filter((uri) => /[^\w%/.~!*'()-]/.test(uri))).toEqual([]);
    if (place === 'file') expect(uris.map(decodeURIComponent)).toContain(written);
    else expect(texts.replace(escapes, '$1$2$3')).toContain(shown);
  });
});
