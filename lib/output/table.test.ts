import { describe, expect, it } from 'vitest';
import { checkJson, command, unwrapped } from '../../test/support/command';
import { managedCluster, operators, resourceGroup } from '../../test/support/fixtures';
import { manifestInventory } from '../../test/support/reports';
import { allRules } from '../engine/all-rules';
import { buildReport } from '../engine/report/build';
import { withGate } from '../engine/report/gate';
import type { Inventory } from '../model/inventory';
import { unreadGap } from '../model/unread-source';
import { formatTable } from './table';
import { entriesOf } from './terminal/entries';

const UPGRADE = { from: 'v2.17.0', target: 'v2.18.0' };
const CHART = { labels: { 'helm.sh/chart': 'aks-0.4.1' } };
const old = (name = 'aks', metadata = {}) => managedCluster('v1api20231001', {}, name, metadata);
const reportOf = (...inventories: Inventory[]) => buildReport(inventories, UPGRADE, operators);
const linesOf = (text: string) => text.trimEnd().split('\n');

const { report: demo } = await checkJson(['--demo']);

describe('the demo', () => {
  it('takes at most 60 lines of 100 columns, with the answer first and the next command last', async () => {
    const lines = linesOf((await command(['check', '--demo'])).stdout);
    expect(lines.length).toBeLessThanOrEqual(60);
    expect(lines.filter(({ length }) => length > 100)).toEqual([]);
    expect(lines[0]).toMatch(/^BLOCKED: ASO v2.7.0 to v2.20.0/);
    expect(lines[2]).toBe('Newest release reachable today: v2.7.0, which is installed.');
    expect(lines.at(-2)).toContain('Next: aso-ready plan --demo');
    expect(lines.at(-3)).toMatch(/ on \d{4}-\d\d-\d\d [\d:]+ UTC/);
  });

  it('fits 80 columns', () => {
    expect(linesOf(formatTable(demo, { columns: 80 })).filter(({ length }) => length > 80)).toEqual([]);
  });

  it('keeps every warning of a deletion', () => {
    const table = unwrapped(formatTable(demo));
    const risky = demo.findings.filter(
      ({ severity, remedy }) => severity !== 'info' && /\bdelet(es|ing) /i.test(remedy),
    );
    expect(risky.length).toBeGreaterThan(10);
    for (const finding of risky) {
      const [{ title, cautions }] = entriesOf([finding], false);
      expect([title, ...cautions].join(' '), finding.rule).toMatch(/delete/);
      for (const words of [title, ...cautions]) expect(table).toContain(words);
    }
    expect(table).toContain('Avoid Helm 4.0.0 to 4.1.0');
  });

  it('has every finding whole under --verbose, and each command on one line', () => {
    const table = formatTable(demo, { isVerbose: true, columns: 80 });
    const words = unwrapped(table);
    for (const { id, message, evidence, remedy, commands } of demo.findings) {
      for (const text of [id, message, evidence, remedy]) expect(words).toContain(unwrapped(text));
      for (const line of commands) expect(table).toContain(line);
    }
    expect(words).not.toContain('the 2.18 page leaves it out');
  });

  it('says no less without colour', () => {
    const coloured = formatTable(demo, { hasColor: true });
    expect(coloured).toContain('\x1b[1;31mBLOCKED');
    expect(coloured.replaceAll('\x1b', '').replace(/\[[\d;]+m/g, '')).toBe(formatTable(demo));
  });
});

it('takes no more lines for 5,000 findings of one chart than for five', () => {
  const five = reportOf(manifestInventory(['a', 'b', 'c', 'd', 'e'].map((name) => old(name, CHART))));
  const copies = Array.from({ length: 1000 }, (_, index) => index);
  const many = {
    ...five,
    resources: copies.flatMap((index) =>
      five.resources.map((own) => ({ ...own, id: own.id + index, name: own.name + index })),
    ),
    findings: copies.flatMap((index) =>
      five.findings.map((own) => ({ ...own, resource: `${own.resource}${index}` })),
    ),
  };
  expect(formatTable(many)).toContain('1 thing to fix, in 5,000 of 5,000 resources');
  expect(linesOf(formatTable(many)).length).toBeLessThanOrEqual(linesOf(formatTable(five)).length);
});

it('cuts no name or path, however long', () => {
  const name = 'long-'.repeat(10) + 'name';
  const file = `my clusters/${'deep folder/'.repeat(8)}aks.yaml`;
  const report = reportOf(manifestInventory([old(name)]));
  report.findings = report.findings.map((finding) => ({ ...finding, location: { file, line: 3 } }));
  const table = formatTable(report, { columns: 80 });
  expect(table).toContain(`${file}:3`);
  expect(table).toContain(name);
});

it('shows in full only what the baseline does not excuse', () => {
  const before = reportOf(manifestInventory([old()]));
  const now = reportOf(manifestInventory([old(), managedCluster('v1api20230201', {}, 'other')]));
  const table = formatTable(withGate(now, 'blocker', before));
  expect(table.match(/Fix: /g)).toHaveLength(1);
  expect(table).toContain('v1api20230201 [version-removed, new]');
  expect(table).toContain('[version-removed, in baseline]');
});

it('calls no release reachable past a source that was not read, unless that is accepted', () => {
  const url = 'https://charts.example.test';
  const inventory = {
    ...manifestInventory([resourceGroup()]),
    gaps: [unreadGap(url, ['the chart a'], 'Fetch it.')],
  };
  expect(reportOf(inventory).sources[0].reachable).toBeNull();
  expect(formatTable(reportOf(inventory))).toContain('reachable today: unknown until the rest is checked');
  const waivers = [{ url, reason: 'No ASO.', expires: '2999-01-01' }];
  expect(formatTable(buildReport([inventory], { ...UPGRADE, waivers }, operators))).toMatch(
    /reachable today: v[\d.]+ at most/,
  );
});

it('gives environments that are alike one line', () => {
  const one = manifestInventory([old()]);
  const environments = Array.from({ length: 16 }, (_, index) => ({
    ...one,
    name: `clusters/c${index}`,
    resources: one.resources.map((resource) => ({ ...resource, id: resource.id + index })),
  }));
  const table = formatTable(reportOf(...environments));
  expect(table).toMatch(/^BLOCKED in 16 environments: ASO v2.17.0 to v2.18.0/);
  expect(linesOf(table).length).toBeLessThan(16);
});

it.each([
  ['2.17', true],
  ['2.7', false],
])('from %s, marks a new version as one that fix makes: %s', async (from, isMarked) => {
  const [input, flags] = [JSON.stringify(old()), ['-', '--from', from, '--target', '2.18']];
  expect(
    unwrapped((await command(['check', ...flags], input)).stdout).includes('`aso-ready fix` can do it'),
  ).toBe(isMarked);
  expect((await command(['fix', ...flags], input)).stdout.includes('v1api20240901')).toBe(isMarked);
});

describe('explain', () => {
  it("gives a finding's evidence, before and after, and upstream's page", async () => {
    const { id } = demo.findings.find(({ rule }) => rule === 'version-removed')!;
    const text = unwrapped((await command(['explain', id, '--demo'])).stdout);
    for (const words of [
      'Evidence: ',
      'Before: apiVersion: containerservice.azure.com/v1api2023',
      'After: apiVersion: containerservice.azure.com/v1api20240901',
      'the 2.18 page leaves it out',
      'https://azure.github.io/',
    ])
      expect(text).toContain(words);
    expect(text.match(/\(id /g)).toHaveLength(1);
  });

  it("shows a rule's own example", async () => {
    expect((await command(['explain', 'sync-period'])).stdout).toContain('After:  AZURE_SYNC_PERIOD: never');
  });

  it('describes every rule without reading a source', async () => {
    for (const { id, description } of allRules(operators))
      expect(unwrapped((await command(['explain', id])).stdout)).toContain(`${id}: ${description}`);
  });

  it.each([
    [['version-remove'], 'Did you mean version-removed?'],
    [['0123456789abcdef', '--demo'], 'No finding has the id'],
  ])('refuses %j', async (args, words) => {
    expect(await command(['explain', ...args])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  });
});
