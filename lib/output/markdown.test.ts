import { describe, expect, it } from 'vitest';
import { inGroup } from '../../test/support/fixtures';
import { fromChart, markdownElements, oldCluster, textsOf, WAIVERS } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import type { Report } from '../model/report';
import { formatComment, formatMarkdown } from './markdown';
import { textOf } from './pieces';

const COMMENT_LIMIT = 65_536;

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const leftOut = (markdown: string, noun: string) =>
  Number(new RegExp(`Left out to fit a comment: ([\\d,]+) ${noun}`).exec(markdown)?.[1]?.replace(',', ''));

describe('markdown', () => {
  it('names every resource and gives every fix, however long it gets', () => {
    const report = manifestReport(
      times(600, (index) => oldCluster(`c${index}`, index < 300 ? fromChart(`chart${index}`) : {})),
      { target: 'v2.20.0' },
    );
    const markdown = textOf(formatMarkdown(report));
    expect(markdown).not.toContain('Left out');
    expect(markdown.match(/^- Fix: .*Change apiVersion/gm)).toHaveLength(301);
    expect(new Set(markdown.match(/default\/c\d+/g)).size).toBe(600);
  });
});

describe('comment', () => {
  it('sums up the groups whose counts no comment can hold', () => {
    const report = manifestReport(
      times(400, (index) => oldCluster(`c${index}`, { namespace: `n${index}` })),
      { target: 'v2.20.0' },
    );
    const resources = report.resources.map((own) => ({ ...own, namespace: own.namespace!.padEnd(200, 'x') }));
    const markdown = textOf(formatComment({ ...report, resources }));
    const [, groups, blockers] = /(\d+) more groups: (\d+) blockers/.exec(markdown)!;
    expect(markdown.length).toBeLessThan(COMMENT_LIMIT);
    expect(markdown.match(/x: 1 blocker/g)!.length + Number(groups)).toBe(400);
    expect(blockers).toBe(groups);
  });

  it('stays within a comment, keeps the counts, and accounts for all that it leaves out', () => {
    const base = manifestReport(
      times(600, (index) => oldCluster(`c${index}`, fromChart(`chart${index}`))),
      { target: 'v2.20.0' },
    );
    const report: Report = {
      ...base,
      findings: base.findings.filter(({ severity }) => severity === 'blocker'),
      gaps: times(3000, (index) => ({
        source: 'manifests',
        reason: 'parse-error',
        subject: `file-${index}.yaml`,
        message: 'Not read.',
      })),
      waivers: times(900, (index) => ({
        ...WAIVERS[2]!,
        reason: `Ticket ${index}`,
        state: 'unused',
        findings: [],
      })),
    };
    const markdown = textOf(formatComment(report));
    const shown = (pattern: RegExp) => markdown.match(pattern)!.length;
    expect(markdown.length).toBeLessThan(COMMENT_LIMIT);
    expect(markdown).toContain('600 blockers, 3,000 items not checked, 900 unused waivers');
    expect(shown(/Helm chart chart\d+: 1 blocker/g)).toBe(600);
    expect(shown(/^- Fix:/gm) + leftOut(markdown, 'blockers')).toBe(600);
    expect(shown(/file-\d+\.yaml/g) + leftOut(markdown, 'unchecked items')).toBe(3000);
    expect(shown(/Ticket \d+/g) + leftOut(markdown, 'waivers')).toBe(900);
  });

  it('stays within a comment when single names are longer than one', () => {
    const long = '*'.repeat(COMMENT_LIMIT);
    const report = manifestReport([oldCluster(long), oldCluster('short', fromChart('chart'))], {
      target: 'v2.20.0',
      waivers: [{ ...WAIVERS[2]!, reason: long }],
    });
    const markdown = textOf(
      formatComment({
        ...report,
        sources: report.sources.map((source) => ({ ...source, name: long })),
      }),
    );
    expect(markdown.length).toBeLessThan(COMMENT_LIMIT);
    expect([leftOut(markdown, 'source'), leftOut(markdown, 'waiver')]).toEqual([1, 1]);
    expect(markdown).toContain('default/short');
  });

  it('shows a fix whole or not at all', () => {
    const servers = times(300, (index) =>
      inGroup('dbformariadb/v1api20180601/Server', `s${index}`, {}, fromChart(`chart${index}`)),
    );
    const report = manifestReport(servers, { target: 'v2.22.0' });
    const { remedy } = report.findings.find(({ rule }) => rule === 'kind-removed')!;
    const markdown = textOf(formatComment(report));
    const fixes = textsOf(markdownElements(markdown), 'li').filter((item) =>
      item.includes('Deleting the object'),
    );
    expect(markdown).toContain('Left out');
    expect(new Set(fixes)).toEqual(new Set([`Fix: ${remedy.replaceAll('`', '')} (upstream)`]));
  });

  it('keeps a new blocker before hundreds that the baseline has', () => {
    const base = manifestReport(
      times(300, (index) => oldCluster(`c${index}`, fromChart(`chart${index}`))),
      { target: 'v2.20.0' },
    );
    const added = base.resources.find(({ name }) => name === 'c99')!;
    const findings = base.findings.map((finding) => ({ ...finding, isNew: finding.resource === added.id }));
    expect(textsOf(markdownElements(textOf(formatComment({ ...base, findings }))), 'h3')[0]).toContain(
      'chart99:',
    );
  });
});
