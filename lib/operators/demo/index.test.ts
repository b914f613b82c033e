import { expect, it } from 'vitest';
import { command } from '../../../test/support/command';
import { catalogue } from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';
import { DEMO_RELEASE } from './blueprint';
import { demoObjects } from './objects';

it('the demo is about 200 objects that its release would accept', () => {
  const manifests = demoObjects(catalogue).map(({ kind, object }) => {
    const { originalVersion, ...spec } = object.spec as Record<string, unknown>;
    // With a uid, it would be read as a dump.
    const metadata = { ...(object.metadata as object), uid: undefined, resourceVersion: undefined };
    return { ...object, apiVersion: `${kind.group}/${originalVersion}`, kind: kind.kind, metadata, spec };
  });
  const report = manifestReport(manifests, { from: DEMO_RELEASE, target: DEMO_RELEASE });
  expect([report.verdict, brief(report, 'already-invalid')]).toEqual(['ready', []]);
  expect(Math.abs(report.resources.length - 200)).toBeLessThan(20);
});

it.each([
  ...['table --verbose', 'json', 'markdown', 'html', 'csv', 'junit', 'sarif'].map(
    (format) => `check -o ${format}`,
  ),
  'plan',
])('the demo shows each risk in %s', async (words) => {
  const output = (await command([...words.split(' '), '--demo'])).stdout.replaceAll('\\', '');
  for (const text of ['shipping/shared-hub', 'SkuNotAvailable', 'build-agents is suspended'])
    expect(output).toContain(text);
});

it('the demo names each risk in the short report', async () => {
  const { stdout } = await command(['check', '--demo']);
  for (const rule of ['shared-resource', 'resource-failing', 'fix-not-deployed'])
    expect(stdout).toContain(`[${rule}]`);
});
