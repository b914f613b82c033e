import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup, windowsProfile } from '../../test/support/fixtures';

const aks = JSON.stringify(managedCluster('v1api20231001', windowsProfile()));

describe('the command', () => {
  it.each([
    [['check', '--nope'], /unknown option/],
    [['check', '-', '-o', 'xml'], /Allowed choices/],
    [['check', '-', '--target', '2.99'], /does not list v2.99.0/],
    [['check', '-', '--target', '2.15.2'], /does not list v2.15.2/],
    [['check', '-', '--from', 'latest'], /not a release/],
    [['check', '-', '--target', '2.8', '--target', '2.9'], /more than one release/],
    [['check', 'no-such-file.yaml'], /no-such-file.yaml: no such file/],
    [['check', ''], /is empty/],
    [['check', '-', '--demo'], /Choose one source/],
    [['check', '-n', 'a,b'], /not a namespace name/],
    [['serve', '--demo', '--host', '0.0.0.0'], /--auth oidc, --auth proxy, or --auth none/],
    [['serve', '--demo', '--public-url', 'https://aso.example'], /so choose who may/],
    [['check', '--all-contexts', '--context', 'a'], /not both/],
    [['serve', '--demo', '--port', '99999'], /from 0 to 65535/],
  ])('exits 1 on %j, with the cause on standard error', async (args, cause) => {
    expect(await command(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });

  it.each(['2.8', 'v2.8.0', 'aso@2.8', 'v2.8.0-fork.3'])('reads the target %s', async (target) => {
    expect((await checkJson(['-', '--target', target], aks)).report.sources[0].operators[0].target).toBe(
      'v2.8.0',
    );
  });

  it('prints a table with the verdict, the place and the fix, and no secret', async () => {
    const { code, stdout } = await command(['check', '-', '--target', '2.8'], aks);
    expect(code).toBe(3);
    expect(stdout).toMatch(
      /adminPassword must name a Secret \[field-retyped\]\n {2}\(stdin\):1 {2}ManagedCluster default\/aks\n/,
    );
    expect(stdout).toMatch(/^BLOCKED[^]*Fix: [^]*Installation checks/);
    expect(stdout).not.toContain(PASSWORD);
  });

  it('keeps a name from forging a line or steering the terminal', async () => {
    const { stdout } = await command(
      ['check', '-'],
      JSON.stringify(resourceGroup('a\nREADY\u001b[2J', {}, 'v1beta20200601')),
    );
    expect(stdout).toContain('a\\u000aREADY\\u001b[2J');
  });
});
