import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { managedCluster, operators } from '../../test/support/fixtures';
import { fromChart, htmlElements, markdownElements, textsOf, xmlElements } from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import { describeFindings } from '../engine/finding-words';
import { buildReport } from '../engine/report/build';
import { filterReport } from '../engine/report/filter';
import type { Finding } from '../model/finding';
import type { Report } from '../model/report';
import { REPORT_FORMATS } from '.';
import { shareAcrossEnvironments } from './environments';
import { GROUPINGS } from './grouping';
import { formatHtml } from './html';
import { formatJsonReport } from './json';
import { formatJunit } from './junit';
import { formatComment, formatMarkdown } from './markdown';
import { textOf } from './pieces';
import type { SharedFinding } from './shared-findings';

const VERSIONS = ['v1api20230201', 'v1api20231001', 'v1api20240901'];

const cluster = fc.record({
  version: fc.constantFrom(...VERSIONS),
  /** `own` is another in each environment. */
  namespace: fc.constantFrom('dev', 'pay', 'own'),
  chart: fc.constantFrom('', 'aks', 'db'),
  environments: fc.subarray(['dev', 'prod'], { minLength: 1 }),
});

const reports = fc
  .record({
    clusters: fc.array(cluster, { minLength: 1, maxLength: 5 }),
    names: fc.constantFrom(['dev'], ['dev', 'prod']),
    target: fc.constantFrom('v2.17.0', 'v2.20.0'),
  })
  .map(({ clusters, names, target }) => {
    const inventories = names.map((name) => {
      const objects = clusters.flatMap(({ version, namespace, chart, environments }, index) =>
        environments.includes(name)
          ? managedCluster(version, {}, `c${index}-${version}`, {
              namespace: namespace === 'own' ? name : namespace,
              ...(chart && fromChart(chart)),
            })
          : [],
      );
      const inventory = manifestInventory(objects);
      return {
        ...inventory,
        name,
        resources: inventory.resources.map((own) => ({ ...own, id: name + own.id })),
      };
    });
    const waivers = [
      { rule: 'version-removed', name: `c0-${VERSIONS[0]}`, reason: 'Later', expires: '2999-01-01' },
    ];
    return buildReport(inventories, { from: 'v2.14.0', target, waivers }, operators);
  });

/** What a reader takes a title to mean, worked out from its words alone. */
function namedBy(title: string, report: Report, findings: SharedFinding[]): Finding[] {
  const [, source, what, name] =
    /^(?:(dev|prod): )?(?:Part of )?(namespace|helm chart|file|rule|release|tied to no release|for information) ?(.*)$/i.exec(
      title,
    )!;
  const isNamed = (finding: Finding) => {
    const resource = report.resources.find(({ id }) => id === finding.resource)!;
    const facts: Record<string, boolean> = {
      namespace: resource.namespace === name,
      'helm chart': resource.producer?.name === name,
      file: finding.location?.file === name,
      rule: finding.rule === name,
      release: finding.release === name,
      'tied to no release': finding.release === null,
      'for information': finding.severity === 'info',
    };
    return facts[what!.toLowerCase()] && (!source || finding.source === source);
  };
  return findings.filter((finding) => (finding.copies ?? [finding]).some(isNamed));
}

const holds = (check: (report: Report, groupBy: (typeof GROUPINGS)[number]) => void) =>
  fc.assert(fc.property(reports, fc.constantFrom('producer' as const, ...GROUPINGS), check), { numRuns: 50 });

describe.each([
  ['markdown', formatMarkdown, markdownElements],
  ['comment', formatComment, markdownElements],
  ['html', formatHtml, htmlElements],
] as const)('%s', (_, write, parse) => {
  it('has only headings and counts that are true of what they name', () =>
    holds((report, groupBy) => {
      const { findings } = shareAcrossEnvironments(report);
      const elements = parse(textOf(write(report, { groupBy })));
      const { text } = elements.find(({ name }) => name === 'body')!;
      expect(text).toContain(describeFindings(findings));
      expect(text).not.toMatch(/\b0 (blocker|warning|note|item)/);

      const headings = textsOf(elements, 'h3').flatMap((heading) => {
        const [, title, counts] = /^(.*?):? (\d+ (?:waived |blocker|warning|note).*)$/.exec(heading) ?? [];
        return title ? { title, counts: counts! } : [];
      });
      for (const { title, counts } of headings) {
        const listed = findings.filter(({ severity }) => (severity === 'info') === counts.includes('note'));
        const truth = describeFindings(namedBy(title, report, listed));
        if (title.startsWith('Part of')) expect(text).toContain(`under other headings, it has ${truth}.`);
        else expect(counts, title).toBe(truth);
      }
      const amounts = headings.flatMap(({ counts }) => counts.match(/\d+/g)!);
      expect(amounts.reduce((sum, amount) => sum + Number(amount), 0)).toBe(findings.length);

      // Each name holds its version, and follows the sentence that is about it.
      for (const [, version, names] of text.matchAll(/removes API version (\w+)(.*?)(?=removes API|Fix)/gs))
        expect(new Set(names!.match(/(?<=c\d-)v1api\d+/g))).toEqual(new Set([version]));
    }));
});

it('grouped JSON has in each group what its title names, and in each fix what its keys say', () =>
  holds((report, groupBy) => {
    const { groups } = JSON.parse(textOf(formatJsonReport(report, { groupBy }))) as {
      groups: { title: string; fixes: { findings: string[]; remedy: string }[] }[];
    };
    for (const { title, fixes } of groups) {
      const ids = fixes.flatMap(({ findings }) => findings);
      const named = namedBy(title, report, report.findings).map(({ id }) => id);
      expect(named).toEqual(expect.arrayContaining(ids));
      expect(named.length > ids.length, title).toBe(title.includes('Part of'));
      for (const { findings, ...facts } of fixes)
        for (const id of findings) expect(report.findings.find((own) => own.id === id)).toMatchObject(facts);
    }
  }));

it('JUnit counts in each suite the failures that its name says', () =>
  holds((report) => {
    const failing = shareAcrossEnvironments(report).findings.filter(
      ({ severity, waiver }) => severity === 'blocker' && !waiver,
    );
    const belongs = (name: string, { source, copies = [] }: SharedFinding) =>
      name === 'several environments'
        ? copies.length > 1
        : name === `only in ${source}`
          ? copies.length === 1
          : name === source || copies.some((copy) => copy.source === name);
    const elements = xmlElements(textOf(formatJunit(report)));
    expect(Number(elements[0]!.attributes.failures)).toBe(failing.length);
    for (const { attributes } of elements.filter(({ name }) => name === 'testsuite'))
      expect(Number(attributes.failures)).toBe(
        failing.filter((own) => belongs(attributes.name!, own)).length,
      );
  }));

it.each(['markdown', 'comment', 'html', 'junit', 'sarif', 'csv'] as const)(
  '%s gives the answer and its date before any finding',
  (format) => {
    const inventory = {
      ...manifestInventory(managedCluster(VERSIONS[0]!)),
      readAt: '2026-03-04T05:06:07.890Z',
    };
    const report = buildReport([inventory], { from: 'v2.14.0', target: 'v2.20.0' }, operators);
    expect(textOf(REPORT_FORMATS[format].write(report, {})).split('removes API version')[0]).toMatch(
      /ASO upgrade from v2.14.0 to v2.20.0: blocked[^]*1 blocker[^]*2026-03-04 05:06:07 UTC/,
    );
  },
);

it.each(['markdown', 'html', 'junit'] as const)(
  '%s does not pass off a filtered count as the whole',
  (format) => {
    const report = buildReport(
      [manifestInventory(managedCluster(VERSIONS[0]!))],
      { target: 'v2.20.0' },
      operators,
    );
    expect(
      textOf(REPORT_FORMATS[format].write(filterReport(report, { severities: ['warning'] }), {})),
    ).toMatch(/No finding shown[^]*Hidden, but counted in the verdict: 1 blocker/);
  },
);
