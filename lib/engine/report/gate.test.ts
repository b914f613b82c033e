import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { checkJson, command, planJson } from '../../../test/support/command';
import { managedCluster, resourceGroup } from '../../../test/support/fixtures';
import { fromChart, oldCluster } from '../../../test/support/outputs';
import { yaml } from '../../../test/support/repository';
import { scratchFile, scratchFolder } from '../../../test/support/scratch';

const old = (name: string) => managedCluster('v1api20231001', {}, name);
const one = yaml(old('a'));
const two = yaml(old('b'), old('a'));
const GAP = '---\napiVersion: new.azure.com/v20270101\nkind: Thing\n';

const waiver = { rule: 'version-removed', name: 'a', reason: 'Rebuilt in spring', expires: '2999-01-31' };
const waiving = (...waivers: object[]) => ['--waivers', scratchFile(yaml({ waivers }))];
const baselineOf = async (input: string, flags: string[] = []) => [
  '--baseline',
  scratchFile((await checkJson(['-', ...flags], input)).stdout),
];

async function outcome(flags: string[], input: string) {
  const { code, report } = await checkJson(['-', ...flags], input);
  return [code, report.verdict];
}

afterEach(() => vi.useRealTimers());

describe('--baseline', () => {
  it('fails on new findings only, wherever the old ones move, and changes neither verdict nor gaps', async () => {
    const baseline = await baselineOf(one);
    expect(await outcome(baseline, `# moved\n\n${one}`)).toEqual([0, 'blocked']);
    expect(await outcome(baseline, two)).toEqual([3, 'blocked']);
    expect(await outcome(await baselineOf(one + GAP), one + GAP)).toEqual([2, 'blocked']);
  });

  it('does not excuse a warning that became a blocker, or a waiver that has gone', async () => {
    expect(await outcome(await baselineOf(one, ['--target', '2.17']), one)).toEqual([3, 'blocked']);
    expect(await outcome(await baselineOf(one, waiving(waiver)), one)).toEqual([3, 'blocked']);
  });

  it('does not excuse a finding whose waiver has expired, unless another covers it', async () => {
    const expired = { ...waiver, expires: '2025-01-31' };
    const baseline = await baselineOf(two, waiving(expired));
    const { code, report } = await checkJson(['-', ...baseline, ...waiving(expired)], two);
    expect([code, report.findings.filter(({ isNew }) => isNew).length]).toEqual([3, 1]);
    expect(await outcome([...baseline, ...waiving(expired, waiver)], two)).toEqual([0, 'blocked']);
  });

  it('opens a report of format 1 with nothing but what the contract has, as PowerShell saves it', async () => {
    const frozen =
      '{"schemaVersion":1,"verdict":"blocked","findings":[{"id":"be9cd7e4919997fd","severity":"blocker","waiver":null}]}';
    const file = scratchFile(Buffer.from(`\uFEFF${frozen}\r\n`, 'utf16le'));
    expect(await outcome(['--baseline', file], one)).toEqual([0, 'blocked']);
  });

  it.each(['', 'BLOCKED: 1 resource', '{"schemaVersion":2,"findings":[]}'])('refuses %j', async (text) => {
    const { code, stderr } = await command(['check', '-', '--baseline', scratchFile(text)], one);
    expect([code, stderr]).toEqual([1, expect.stringContaining('is not a report')]);
  });
});

describe('--fail-on warning', () => {
  it('changes the exit code and not the verdict, and respects baseline and waivers', async () => {
    const flags = ['--target', '2.17', '--fail-on', 'warning'];
    expect(await outcome(flags, one)).toEqual([3, 'ready']);
    expect(await outcome(flags, yaml(resourceGroup()))).toEqual([0, 'ready']);
    expect(await outcome([...flags, ...(await baselineOf(one, flags))], one)).toEqual([0, 'ready']);
    expect(await outcome([...flags, ...waiving(waiver)], one)).toEqual([0, 'ready']);
  });
});

describe('a waiver', () => {
  it('lets what it selects pass, stays on the finding, and hides no gap', async () => {
    const { code, report } = await checkJson(['-', ...waiving(waiver)], one);
    expect([code, report.verdict, report.sources[0].verdict]).toEqual([0, 'ready', 'ready']);
    expect(report.findings[0]).toMatchObject({
      severity: 'blocker',
      waiver: { reason: waiver.reason, expires: waiver.expires },
    });
    expect(await outcome(waiving(waiver), two)).toEqual([3, 'blocked']);
    expect(await outcome(waiving(waiver), one + GAP)).toEqual([2, 'incomplete']);
  });

  it('among thousands covers its own finding alone, and the one that lasts longest speaks', async () => {
    const many = Array.from({ length: 5000 }, (_, index) => ({ ...waiver, name: `other-${index}` }));
    const longer = {
      rule: waiver.rule,
      kind: 'ManagedCluster',
      name: 'a',
      reason: 'Later',
      expires: '2999-06-30',
    };
    const { report } = await checkJson(['-', ...waiving(...many, waiver, longer)], two);
    expect(report.findings.flatMap((finding) => finding.waiver?.reason ?? [])).toEqual(['Later']);
    expect(report.waivers.filter(({ state }) => state === 'active')).toHaveLength(2);
  });

  it("decides the plan's verdict, and leaves its steps", async () => {
    const { code, plan } = await planJson(['-', ...waiving(waiver)], one);
    expect([code, plan.waivers[0].state]).toEqual([0, 'active']);
    expect(plan.sources[0].hops[0].steps.map(({ action }) => action)).toContain('move-version');
  });

  it.each([
    [
      { kind: 'ManagedCluster.containerservice.azure.com', namespace: 'default', path: 'apiVersion' },
      '2027-03-31T23:59Z',
      'active',
    ],
    [{}, '2027-04-01T00:00Z', 'expired'],
    [{ namespace: 'other' }, '2027-01-01T00:00Z', 'unused'],
    [{ producer: 'chart' }, '2027-01-01T00:00Z', 'unused'],
  ])('with %j is reported, at %s, as %s', async (selector, now, state) => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(now) });
    const { code, report } = await checkJson(
      ['-', ...waiving({ ...waiver, ...selector, expires: '2027-03-31' })],
      one,
    );
    expect([code, report.waivers[0].state]).toEqual([state === 'active' ? 0 : 3, state]);
  });

  it.each([
    ['aks', 0],
    ['Helm chart aks', 0],
    ['aks-1.2.3', 0],
    ['aks-1.2.4', 3],
    ['ak', 3],
  ])('for the producer %s lets the chart aks-1.2.3 exit %i', async (producer, code) => {
    const input = yaml(oldCluster('a', fromChart('aks-1.2.3')));
    expect((await outcome(waiving({ ...waiver, producer }), input))[0]).toBe(code);
  });

  it('is read from .aso-ready.yaml in the current folder, in format 1', async () => {
    const frozen =
      '\uFEFFformatVersion: 1\r\nwaivers:\r\n  - id: be9cd7e4919997fd\r\n    reason: Agreed\r\n    expires: 2999-12-31\r\n';
    const home = process.cwd();
    process.chdir(scratchFolder({ '.aso-ready.yaml': frozen }));
    try {
      expect(await outcome([], one)).toEqual([0, 'ready']);
    } finally {
      process.chdir(home);
    }
  });

  it.each([
    [{ ...waiver, reason: ' ' }, 'waivers[0].reason: is empty'],
    [{ ...waiver, expires: '31/03/2027' }, 'waivers[0].expires: is needed, as a date'],
    [{ ...waiver, expires: '2027-02-30' }, 'waivers[0].expires: is needed, as a date'],
    [{ ...waiver, namspace: 'a' }, 'Unrecognized key: "namspace"'],
    [{ ...waiver, name: 7 }, 'waivers[0].name: must be text'],
    [{ reason: 'All', expires: '2999-01-01' }, 'needs a rule'],
  ])('that is %j stops the run', async (entry, message) => {
    const { code, stderr } = await command(['check', '-', ...waiving(entry)], one);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  it('in a later format asks for a newer aso-ready, whatever keys that has', async () => {
    const file = scratchFile(yaml({ formatVersion: 2, waivers: [{ ...waiver, approver: 'a' }] }));
    const { code, stderr } = await command(['check', '-', '--waivers', file], one);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/formatVersion: .*newer aso-ready/)]);
  });

  it('with a reason of several lines reads as one', async () => {
    const { stdout } = await command(
      ['check', '-', '--verbose', ...waiving({ ...waiver, reason: 'Agreed\n\nin May.\n' })],
      one,
    );
    expect(stdout).toContain('Waived until 2999-01-31: Agreed in May.\n');
  });

  it('in a file that is missing stops the run', async () => {
    const { code, stderr } = await command(
      ['check', '-', '--waivers', path.join(scratchFolder(), 'none')],
      one,
    );
    expect([code, stderr]).toEqual([1, expect.stringContaining('no such file')]);
  });
});
