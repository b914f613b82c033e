import { load } from 'js-yaml';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { groupBy } from '../../lib/model/util/collections';
import { checkJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import type { Manifest } from '../support/fixtures';
import { withVersionsOf } from '../support/light-crds';
import { fixFiles, yaml } from '../support/repository';
import { conformanceCases, hasReferenceData, realCrds, type ConformanceCase } from '../support/upstream';

const cases = conformanceCases();

async function fixCase({ from, to, manifest }: ConformanceCase, write: (object: object) => string) {
  const { code, before, after } = await fixFiles({ 'a.yaml': write(manifest) }, [
    '--from',
    from,
    '--target',
    to,
  ]);
  return {
    code,
    isChanged: before['a.yaml'] !== after['a.yaml'],
    result: load(after['a.yaml']) as Manifest,
  };
}

describe.skipIf(!hasReferenceData)("fix, on the conformance cases and upstream's CRDs", () => {
  let plane: ControlPlane;
  const mended: ConformanceCase[] = [];
  beforeAll(async () => void (plane = await borrowControlPlane()));
  afterEach(() => plane.removeCrds());
  afterAll(() => plane.stop());

  it.each([...groupBy(cases, ({ to }) => to)])(
    'calls fixed only what the API server accepts, for %s',
    async (to, batch) => {
      const results: Manifest[] = [];
      for (const each of batch) {
        const { code, isChanged, result } = await fixCase(each, yaml);
        if (!each.rejected) expect([code, isChanged]).toEqual([0, false]);
        if (!each.rejected || code !== 0) continue;
        expect((await fixCase(each, (object) => JSON.stringify(object, null, 2))).result).toEqual(result);
        results.push(result);
        mended.push(each);
      }
      const crds = results.length > 0 ? realCrds(to, results) : [];
      await plane.admin.installCrds(crds.map((crd) => withVersionsOf(results, crd)));
      await Promise.all(results.map(plane.admin.create));
    },
  );

  it('mends every case that needs only another version, or the drop of a field without effect', async () => {
    const simple: ConformanceCase[] = [];
    for (const each of cases.filter(({ rejected }) => rejected)) {
      const flags = ['-', '--from', each.from, '--target', each.to];
      const { report } = await checkJson(flags, JSON.stringify(each.manifest));
      const dropsOnly = report.findings
        .filter(({ severity }) => severity === 'blocker')
        .every(({ note }) => ['Unused', 'Status Only'].includes(note?.category ?? ''));
      if (dropsOnly || each.server!.includes('not served')) simple.push(each);
    }
    expect(simple.filter((each) => !mended.includes(each))).toEqual([]);
    // The figures in CONTRIBUTING.md.
    expect([simple.length, mended.length]).toEqual([39, 68]);
  });
});
