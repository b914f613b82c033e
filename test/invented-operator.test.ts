import { describe, expect, it } from 'vitest';
import type { Report } from '../lib/model/report';
import { admitEveryone } from '../lib/server/access';
import { openStore } from '../lib/server/store';
import { openSources } from '../lib/sources';
import type { KindEntry, Row } from '../lib/view/types';
import { withGarden } from './invented-operator';
import { bed, plant } from './invented-operator/objects';
import { command } from './support/command';
import { brief, briefGaps, named } from './support/reports';
import { yaml } from './support/repository';
import { scratchFile } from './support/scratch';
import { apiThrough } from './support/views';

const FLAGS = ['--from', 'garden@1.0', '--target', 'garden@1.1'];
const run = (args: string[], ...objects: object[]) => command(args, yaml(...objects), withGarden);
const check = async (...objects: object[]) =>
  JSON.parse((await run(['check', '-', '-o', 'json', ...FLAGS], ...objects)).stdout) as Report;

describe('an operator made of two bundles of CRDs', () => {
  it('gets its tree and the findings of its schemas', async () => {
    const report = await check(bed(), plant());
    expect(named(report, 'fern').parent).toBe(named(report, 'south').id);
    expect(brief(report).sort()).toEqual([
      'blocker field-removed v1.1.0 spec.heated',
      'blocker value-rejected v1.1.0 spec.soil',
      'blocker version-removed v1.1.0 apiVersion',
    ]);
    expect(report.findings.map(({ operator }) => operator)).toEqual(Array(3).fill('garden'));
    expect(report.findings.find(({ rule }) => rule === 'version-removed')!.remedy).toContain(
      'garden.example/v1 ',
    );
    expect(report.sources[0].operators[1]).toMatchObject({
      name: 'garden',
      installed: 'v1.0.0',
      target: 'v1.1.0',
    });
  });

  it("gets no advice that is ASO's", async () => {
    const charted = {
      ...plant(),
      metadata: { ...plant().metadata, labels: { 'helm.sh/chart': 'fern-1.0.0' } },
    };
    const { findings } = await check(bed(), { ...bed(), metadata: { name: 'No Name' } }, charted);
    const texts = findings.map(({ message, evidence, remedy }) => `${message} ${evidence} ${remedy}`).join();
    expect(texts).toMatch(/Correct metadata\.name/);
    expect(texts).toMatch(/Use Helm 3/);
    expect(texts).not.toMatch(/ASO|Azure|skip|aso-ready plan/);
  });

  it('is ready once they are mended, and incomplete for a kind that it lacks', async () => {
    const mended = [bed({ soil: 'loam' }), plant('v1')];
    expect((await check(...mended)).verdict).toBe('ready');
    expect(briefGaps(await check(...mended, { ...bed(), kind: 'Greenhouse' }))).toEqual([
      'unknown-kind Greenhouse.garden.example',
    ]);
  });

  it('gets its change log', async () => {
    const { code, stdout } = await run(['changelog', 'Plant']);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Plant\.garden\.example[^]*height[^]*v1beta1/)]);
    expect(stdout).not.toMatch(/ASO|Azure/);
  });

  it("is in the dashboard's tree, panel and change log", async () => {
    const operators = withGarden();
    const sources = await openSources(
      {
        type: 'manifests',
        paths: [scratchFile(yaml(bed(), plant()), 'garden.yaml')],
        standardInput: process.stdin,
      },
      operators,
    );
    const { get } = apiThrough(admitEveryone(await openStore(sources, {}, operators)));
    const { items } = await get('rows');
    expect(items.map(({ name, depth, findings }: Row) => [name, depth, findings])).toEqual([
      ['south', 0, 2],
      ['fern', 1, 1],
    ]);
    expect((await get(`resources/${items[1].id}`)).comparison).toEqual({
      kind: 'Plant.garden.example',
      from: 'v1beta1',
      to: 'v1',
    });
    expect((await get('kinds?q=garden')).items.map(({ resources }: KindEntry) => resources)).toEqual([1, 1]);
    expect((await get('changelog?kind=Plant.garden.example')).versions).toHaveLength(2);
  });
});
