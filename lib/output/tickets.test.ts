import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { command } from '../../test/support/command';
import {
  inGroup,
  managedCluster,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  SUBSCRIPTION,
  windowsProfile,
} from '../../test/support/fixtures';
import { fromChart, oldCluster } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import { scratchFile, scratchFolder } from '../../test/support/scratch';

const ticketsOn = (objects: object[], from: string, ...args: string[]) =>
  command(['plan', '-', '--from', from, '-o', 'tickets', ...args], JSON.stringify(objects));
const formsIn = (text: string) => [...text.matchAll(/^```yaml\n([^]*?)^```$/gm)].map(([, yaml]) => yaml);
const titlesIn = (text: string) => text.match(/^# (?!Changed|Edit|Yours).*/gm);

describe('a ticket', () => {
  it("has forms of the demo that validate when they are due, with the plan's own Secrets", async () => {
    const { code, stdout } = await command(['plan', '--demo', '--target', '2.21', '-o', 'tickets']);
    const changes = stdout
      .split(/^### /m)
      .filter((change) => formsIn(change).length > 0 && !change.includes('to fill in'));
    expect([code, changes.length > 8]).toEqual([3, true]);
    for (const change of changes) {
      const release = /\*\*When:\*\* .*(v2\.\d+\.0)\./.exec(change)![1];
      const { findings } = manifestReport(load(formsIn(change)[0]) as object, {
        from: release,
        target: release,
      });
      expect(
        findings.filter(({ severity }) => severity === 'blocker'),
        change,
      ).toEqual([]);
    }
    const [secret] = /aks-prod-adminpassword-\w+/.exec(stdout)!;
    expect((await command(['plan', '--demo'])).stdout).toContain(`create secret generic ${secret} `);
    expect(stdout).toContain('**Not checked**, so there may be more: vaults.keyvault.azure.com');
  });

  it('says what, where and when, soonest first, and keeps the delete protection but no secret', async () => {
    const annotations = { 'serviceoperator.azure.com/reconcile-policy': 'detach-on-delete' };
    const spec = { ...windowsProfile(), networkProfile: { dockerBridgeCidr: '172.17.0.1/16' } };
    const { stdout } = await ticketsOn(
      [managedCluster('v1api20210501', spec, 'aks', { annotations })],
      '2.7',
    );
    expect(stdout.match(/^\*\*When.*/gm)).toEqual([
      '**When:** with the upgrade to v2.8.0.',
      '**When:** from v2.11.0, before v2.16.0.',
    ]);
    expect(stdout).toMatch(/^- ManagedCluster .*aks \(.*:1\)$/m);
    expect(stdout).not.toContain(PASSWORD);
    expect(formsIn(stdout).map((form) => load(form))).toMatchObject([
      { metadata: { annotations }, spec: { networkProfile: spec.networkProfile } },
      {
        apiVersion: 'containerservice.azure.com/v1api20240901',
        spec: { windowsProfile: { adminPassword: { key: 'adminPassword' } } },
      },
    ]);
    expect(formsIn(stdout)[1]).not.toContain('dockerBridgeCidr:');
  });

  it('renames a field, and leaves to the team a value that only it knows', async () => {
    const role = roleAssignment(
      'role',
      { armId: SUBSCRIPTION },
      { delegatedManagedIdentityResourceId: `${SUBSCRIPTION}/resourceGroups/rg` },
    );
    const credential = inGroup('managedidentity/v1api20230131/FederatedIdentityCredential', 'ci', {
      location: undefined,
      issuer: 'oidc.example',
      audiences: ['a'],
      subject: 's',
    });
    const [renamed, open] = formsIn((await ticketsOn([role, credential], '2.8')).stdout);
    expect(renamed).toMatch(/delegatedManagedIdentityResourceReference:\n +armId: /);
    expect(open).toContain('# Yours to fill in: spec.issuer.');
  });

  it('is one for each namespace, or for what manages the resources', async () => {
    const objects = [
      oldCluster('a', { namespace: 'east', ...fromChart('aks-1.0.0') }),
      oldCluster('b', { namespace: 'west', ...fromChart('aks-1.1.0') }),
      oldCluster('c', { namespace: 'west' }),
      resourceGroup('rg', { namespace: 'fine' }),
    ];
    const teamsBy = async (by: string) =>
      titlesIn((await ticketsOn(objects, '2.10', '--by', by)).stdout)!.map(
        (title) => title.slice(2).split(':')[0],
      );
    expect(await teamsBy('namespace')).toEqual(['Namespace east', 'Namespace west']);
    expect(await teamsBy('managed-by')).toEqual(['Helm chart aks', 'Namespace west']);
  });

  it('goes to a file of its own inside the folder, whatever the name', async () => {
    const folder = path.join(scratchFolder(), 'new');
    const objects = ['a.b', 'a-b', '../up'].map((chart, index) =>
      oldCluster(`aks-${index}`, fromChart(chart)),
    );
    const { stdout } = await ticketsOn(objects, '2.10', '--by', 'managed-by', '--dir', folder);
    const files = readdirSync(folder).map((name) => path.join(folder, name));
    expect(stdout.trim().split('\n').sort()).toEqual(files.sort());
    expect(files.map((file) => titlesIn(readFileSync(file, 'utf8'))!.length)).toEqual([1, 1, 1]);
  });

  it('says so where there is none, and refuses what it cannot do', async () => {
    expect(await ticketsOn([resourceGroup()], '2.10')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No resource/),
    });
    expect(await command(['plan', '--demo', '--by', 'namespace'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('need -o tickets'),
    });
    expect(await ticketsOn([oldCluster()], '2.10', '--dir', scratchFile(''))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cannot write the tickets'),
    });
  });
});
