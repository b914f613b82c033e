import { expect, it } from 'vitest';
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
