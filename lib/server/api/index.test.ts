import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { command } from '../../../test/support/command';
import { catalogue } from '../../../test/support/fixtures';
import { apiOn } from '../../../test/support/views';
import { readDemo } from '../../operators/demo';
import { REPORT_FORMATS } from '../../output';
import { ROUTES } from '.';

const api = await apiOn([readDemo(catalogue)]);
const withoutTimes = (text: string) => text.replace(/\d{4}-\d\d-\d\d[T ][\d:.]+Z?/g, '');

describe('the HTTP API', () => {
  it.each([
    ['report?target=soon', 'target: "soon" is not a release'],
    ['summary?target=9.9', 'target: The catalogue does not list'],
    ['report?refresh=maybe', 'refresh: use true or false'],
    ['report?output=pdf', 'output: use table, json'],
    ['rows?limit=501', 'limit: use a whole number from 1 to 500'],
    ['rows?limit=0', 'limit: use a whole number'],
    ['rows?offset=-1', 'offset: use a whole number'],
    ['rows?offset=1e3', 'offset: use a whole number'],
    [`rows?offset=${'9'.repeat(400)}`, 'offset: use a whole number'],
    ['rows?severity=dire', 'severity: use blocker, warning, waived, info or none'],
    ['rows?sort=age', 'sort: use name, -name'],
    ['rows?namespace=a&namespace=b', 'namespace: give it once'],
    ['rows?namspace=a', 'namspace: no such parameter'],
    [`rows?q=${'a'.repeat(1001)}`, 'q: use at most 1000 characters'],
    ['findings?group=colour', 'group: use rule, release, producer, namespace or team'],
    ['catalogue?only=new', 'only: use affecting or undocumented'],
    [
      'changelog?kind=ManagedClustr',
      'kind: The catalogue has no kind or ARM type "ManagedClustr". Did you mean',
    ],
    ['changelog', 'kind: '],
    ['comparison?kind=ManagedCluster&from=v1', 'from: '],
    ['comparison?kind=ManagedCluster&to=v1', 'to: '],
    ['arm?type=../../package', 'type: '],
    ['timeline?limit=x', 'limit: use a whole number'],
  ])('refuses %.40s, and names the parameter', async (path, error) => {
    const response = await api.request(path);
    expect([response.status, (await response.json()).error.slice(0, error.length)]).toEqual([400, error]);
  });

  it.each(['resources/none', 'resources/', 'rows/1', 'constructor', ''])(
    'has nothing at %j',
    async (path) => {
      expect((await api.request(path)).status).toBe(404);
    },
  );

  it.each(Object.keys(REPORT_FORMATS))('exports %s as the command prints it', async (output) => {
    const response = await api.request(`report?target=2.9&output=${output}`);
    const { stdout } = await command(['check', '--demo', '--target', '2.9', '-o', output]);
    expect(response.headers.get('Content-Disposition')).toMatch(
      /^attachment; filename="aso-ready-report\.\w+"$/,
    );
    // Only the command knows which commands could follow it.
    expect(withoutTimes(await response.text())).toBe(withoutTimes(stdout.replace(/^Next: [^]*/m, '')));
  });

  it("exports the plan's tickets", async () => {
    const response = await api.request('plan?output=tickets&by=managed-by');
    expect(response.headers.get('Content-Disposition')).toContain('aso-ready-tickets.md');
    expect(await response.text()).toContain('# Helm chart team-environment: changes for ASO v2.20.0');
  });

  it('pages the plan without losing a step or a command', async () => {
    const markdown = await (await api.request('plan?output=markdown')).text();
    const steps = [];
    for (let page = await api.get('timeline?limit=7'); page.items.length > 0;) {
      steps.push(...page.items);
      page = await api.get(`timeline?limit=7&plan=${page.plan}&offset=${steps.length}`);
    }
    const commands = steps.flatMap(({ blocks }) =>
      blocks.flatMap(({ type, text }) => (type === 'command' ? text : [])),
    );
    expect(steps.map(({ label }) => label)).toEqual(markdown.match(/(?<=^- \[ ] \*\*)\w+/gm));
    expect(commands).toEqual(markdown.match(/(?<=^```sh\n)[^]*?(?=\n```$)/gm));
    expect((await api.request('timeline?plan=gone')).status).toBe(410);
  });

  it('is all in the manual', () => {
    const manual = readFileSync('docs/api.md', 'utf8');
    expect([...ROUTES.keys()].filter((name) => !manual.includes(`| \`${name}`))).toEqual([]);
  });
});
