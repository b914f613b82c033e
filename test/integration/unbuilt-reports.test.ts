import { describe, expect, it } from 'vitest';
import { checkJson } from '../support/command';
import { managedCluster } from '../support/fixtures';
import { repositoryOf } from '../support/gitops';
import { yaml, type Files } from '../support/repository';
import { scratchFile } from '../support/scratch';
// The blockers are as the first release wrote them, which built nothing. The waivers were active under it.
import samples from './unbuilt-reports.sample.json' with { type: 'json' };

const stored = (flag: string, content: object) => [flag, scratchFile(JSON.stringify(content))];

/** The old ids hold each path as it was named, so the check runs where it ran then. */
async function check(files: Files, path: string, flags: string[] = []) {
  const home = process.cwd();
  process.chdir(repositoryOf(files));
  try {
    const { code, report } = await checkJson([path, '--target', '2.20', ...flags]);
    const blockers = report.findings.filter(({ severity }) => severity === 'blocker');
    const added = blockers.filter(({ isNew }) => isNew).map(({ source, path }) => `${source} ${path}`);
    return { code, report, blockers, added };
  } finally {
    process.chdir(home);
  }
}

describe.each(Object.entries(samples))('what the first release stored of %s', (_, sample) => {
  const { files, path, report: baseline, waivers } = sample;

  it('still excuses every finding as a baseline', async () => {
    const { code, blockers, added } = await check(files, path, stored('--baseline', baseline));
    expect(blockers.length).toBeGreaterThanOrEqual(baseline.findings.length);
    expect([code, added]).toEqual([0, []]);
  });

  it('still waives the same findings, by their names as by their ids', async () => {
    const byId = baseline.findings.map(({ id }) => ({ id, reason: 'Agreed', expires: '2999-01-31' }));
    const { code, report } = await check(
      files,
      path,
      stored('--waivers', { waivers: [...waivers, ...byId] }),
    );
    const selected = report.waivers.map(({ findings }) => findings);
    expect([code, report.waivers.filter(({ state }) => state !== 'active')]).toEqual([0, []]);
    expect(selected.slice(0, waivers.length)).toEqual(selected.slice(waivers.length));
  });
});

describe('a baseline hides nothing new', () => {
  const { files, path, report: baseline } = samples.Kustomize;
  const patching = (op: object) => ({
    ...files,
    'deploy/dev/kustomization.yaml': {
      resources: ['../base'],
      patches: [{ target: { kind: 'ManagedCluster', name: 'aks' }, patch: yaml([op]) }],
    },
  });

  it.each([
    ['another field', { op: 'add', path: '/spec/misspelt', value: 1 }, 'spec.misspelt'],
    [
      'a version that another release removes',
      { op: 'replace', path: '/apiVersion', value: 'containerservice.azure.com/v1beta20210501' },
      'apiVersion',
    ],
  ])('such as %s of a known resource', async (_, op, field) => {
    const { added } = await check(patching(op), path, stored('--baseline', baseline));
    expect(added).toEqual([`deploy/dev ${field}`]);
  });

  it("but follows a plain file of today's into one build, and not into two", async () => {
    const plain = { 'base/aks.yaml': managedCluster('v1api20231001') };
    const flags = stored('--baseline', (await check(plain, '.')).report);
    const built = { ...plain, 'base/kustomization.yaml': { resources: ['aks.yaml'] } };
    const overlay = { resources: ['../base'] };
    expect((await check(built, '.', flags)).added).toEqual([]);
    expect(
      (
        await check(
          { ...built, 'a/kustomization.yaml': overlay, 'b/kustomization.yaml': overlay },
          '.',
          flags,
        )
      ).added,
    ).toEqual(['a apiVersion', 'b apiVersion']);
  });
});
