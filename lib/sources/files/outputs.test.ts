import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { resourceGroup } from '../../../test/support/fixtures';
import { oldCluster } from '../../../test/support/outputs';
import { briefGaps } from '../../../test/support/reports';
import { scratchFile, scratchFolder } from '../../../test/support/scratch';

const group = resourceGroup();
const ADVICE = 'Change apiVersion to containerservice.azure.com/v1api20240901';

async function found(files: Record<string, string>) {
  const { report } = await checkJson([scratchFolder(files)]);
  return { names: report.resources.map(({ name }) => name), gaps: briefGaps(report) };
}

describe('an output that is saved beside the manifests', () => {
  it.each(['check -o sarif', 'check -o json', 'plan -o json', 'snapshot'])(
    'adds no resource and no gap: %s',
    async (words) => {
      const { stdout } = await command([...words.split(' '), '-'], dump(oldCluster()));
      expect(stdout).toContain('containerservice.azure.com');
      expect(await found({ 'a.yaml': dump(group), 'out.json': stdout })).toEqual({ names: ['rg'], gaps: [] });
    },
  );

  it.each([['check'], ['plan'], ['diff']])('is not misread for any words in it: %s', async (name) => {
    const snapshot = scratchFile((await command(['snapshot', '-'], dump(group))).stdout);
    const inputs = name === 'diff' ? [snapshot, snapshot] : ['--snapshot', snapshot];
    const output = JSON.parse((await command([name, ...inputs, '-o', 'json'])).stdout);
    output.sources[0].notices.push(ADVICE);
    expect((await found({ 'a.yaml': dump(group), 'out.json': JSON.stringify(output) })).gaps).toEqual([]);
  });
});

describe('a manifest', () => {
  const snapshot = { format: 'aso-ready-snapshot', formatVersion: 1, sources: [] };
  const report = { schemaVersion: 1, verdict: 'ready', sources: [] };
  const sarif = { version: '2.1.0', runs: [{ tool: { driver: { name: 'aso-ready' } } }] };
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap', data: { 'rg.yaml': dump(group) } };

  it.each([
    ['has the keys of a snapshot', dump({ ...group, ...snapshot })],
    ['stands beside the mark of a snapshot', dump({ format: snapshot.format, objects: [group] })],
    ['is a string in an object with the keys of a report', dump({ ...configMap, ...report })],
    ['is a string in an object with the keys of a SARIF log', dump({ ...configMap, ...sarif })],
    ['is an object inside a report', dump({ ...report, objects: [group] })],
    ['follows a snapshot in one file', `${JSON.stringify(snapshot)}\n${JSON.stringify(group)}`],
    ['follows a SARIF log in one file', `${JSON.stringify(sarif)}\n---\n${dump(configMap)}`],
  ])('is still read when it %s', async (_, text) => {
    expect((await found({ 'a.yaml': text })).names).toEqual(['rg']);
  });
});
