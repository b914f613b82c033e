import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkJson, command, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { PASSWORD } from '../support/fixtures';
import { eventually } from '../support/loopback';
import { briefGaps, named } from '../support/reports';
import { branches, GROUP, installTemplates, instance } from '../support/template-operator';
import { follow, until } from '../support/watching';

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
  await plane.admin.installOperator();
  await installTemplates(plane.admin);
});
afterAll(() => plane.stop());

const check = (...args: string[]) => checkJson(['--kubeconfig', plane.kubeconfig(), ...args]);

describe('a cluster with the Template Operator', () => {
  it('shows a Template, its instance and what that rendered in one branch, with their warnings', async () => {
    const { code, report } = await check();
    expect([code, report.gaps]).toEqual([0, []]);
    expect(report.sources[0].operators).toMatchObject([
      { name: 'aso', installed: 'v2.14.0' },
      { name: 'template-operator', installed: 'v0.0.6', target: 'v0.0.8' },
    ]);
    expect(branches(report)).toEqual([
      'bucket',
      'bucket > photos',
      'bucket > photos > rg',
      'bucket > photos > rg > photosfiles',
      'bucket > photos > settings',
    ]);
    const [bucket, account] = ['bucket', 'photosfiles'].map((name) => named(report, name).id);
    expect(report.findings.filter(({ severity }) => severity === 'warning')).toMatchObject([
      { rule: 'floating-tag', resource: null },
      { rule: 'orphan-ignored', resource: account, fixIn: bucket },
      { rule: 'orphan-ignored', resource: bucket },
      { rule: 'missing-key', resource: bucket },
    ]);
  });

  it('takes a release for each operator, and a Kubernetes version', async () => {
    const flags = ['--from', 'template-operator@0.0.7', '--target', '2.15', '--kube-version', '1.31'];
    const { code, report } = await check(...flags);
    expect([code, report.sources[0].operators.map(({ installed, target }) => [installed, target])]).toEqual([
      3,
      [
        ['v2.14.0', 'v2.15.0'],
        ['v0.0.7', 'v0.0.8'],
      ],
    ]);
    const { plan } = await planJson(['--kubeconfig', plane.kubeconfig(), ...flags]);
    expect(plan.sources[0].first.map(({ title, details }) => [title, details[0]])).toEqual(
      report.findings
        .filter(({ operator, severity }) => operator && severity !== 'info')
        .map(({ message, evidence }) => [message, evidence]),
    );
    expect(plan.sources[0].reachable).toBe('v2.20.0');
  });

  it('gives the same report from a snapshot, which holds no parameter value and no template text', async () => {
    const { stdout } = await command(['snapshot', '--kubeconfig', plane.kubeconfig()]);
    expect(stdout).not.toContain(PASSWORD);
    expect(JSON.parse(stdout).formatVersion).toBe(3);
    const [{ report: live }, { report: kept }] = [
      await check(),
      await checkJson(['--snapshot', '-'], stdout),
    ];
    expect(kept).toEqual({ ...live, sources: [{ ...live.sources[0], readAt: expect.any(String) }] });
  });

  it('is followed as it changes', async () => {
    const { summary } = await follow(plane.kubeconfig());
    await until(() => expect(summary()).toContain('bucket'));
    const late = instance([], {}, { name: 'late' });
    await plane.admin.create(late);
    await until(() => expect(summary()).toContain('late'));
    await plane.admin.remove(late);
  });

  it('has a gap for a forbidden Template kind, also where kinds come from discovery', async () => {
    await plane.admin.grant('reader', [
      { apiGroups: ['resources.azure.com', 'storage.azure.com', 'apps'], resources: ['*'] },
      { apiGroups: [GROUP], resources: ['templateinstances'] },
    ]);
    await eventually(async () => {
      const { code, report } = await checkJson(['--kubeconfig', plane.kubeconfig('reader')]);
      expect([code, named(report, 'photos').owner.state]).toEqual([2, 'unreadable']);
      expect(briefGaps(report)).toContain(`forbidden templates.${GROUP}`);
    });
  });

  it('has a gap for a Template in a namespace that was not asked for', async () => {
    await plane.admin.createNamespace('team');
    await plane.admin.create(
      instance([], { templateRef: { name: 'bucket', namespace: 'default' } }, { namespace: 'team' }),
    );
    expect(briefGaps((await check('-n', 'team')).report)).toEqual([
      'unreadable TemplateInstance team/photos',
    ]);
  });
});
