import { describe, expect, it } from 'vitest';
import { buildReport } from '../lib/engine/report/build';
import { splitApiVersion } from '../lib/model/group-kind';
import { compareReleases } from '../lib/model/release';
import type { JsonObject } from '../lib/model/util/json';
import { checkText } from '../lib/sources/files';
import { inventoriesOf, partOfFiles } from '../lib/sources/files/inventory';
import { inventoriesOf as inventoriesIn } from '../lib/sources/snapshot';
import { parseSnapshot } from '../lib/sources/snapshot/parse';
import { formatSnapshot, takeSnapshot } from '../lib/sources/snapshot/write';
import { withGarden } from './invented-operator';
import { bed } from './invented-operator/objects';
import { PASSWORD, resourceGroup, type Manifest } from './support/fixtures';
import { yaml } from './support/repository';
import { template } from './support/template-operator';

const operators = withGarden();

/** An object of each operator's that its newest release accepts. */
const SAMPLES: Record<string, Manifest> = {
  aso: resourceGroup(),
  'template-operator': template('kind: ConfigMap\napiVersion: v1'),
  garden: bed({ rows: 2 }),
};

const inventoryFor = (object: object) =>
  inventoriesOf([['manifests', partOfFiles([checkText(yaml(object), 'a.yaml', operators)])]], {
    paths: ['a.yaml'],
    unreadable: [],
    empty: [],
    skipped: [],
  })[0];

describe.each(operators)('the operator $name', (operator) => {
  const { name, catalogue } = operator;
  const sample = SAMPLES[name];
  const { group, version } = splitApiVersion(sample.apiVersion);
  const withSecret = {
    ...sample,
    metadata: { ...sample.metadata, annotations: { note: PASSWORD } },
    spec: { ...sample.spec, unheardOf: PASSWORD },
    status: { conditions: [{ type: 'Ready', status: 'False', message: PASSWORD }] },
  };
  const readLive = (object: JsonObject) =>
    operator.readLive(
      object,
      { source: 'test', group, kind: sample.kind, listing: { version, served: [version] } },
      catalogue,
    );

  it('lists its releases in order, and aims at one of them by default', () => {
    const releases = catalogue.releases.map((release) => release.version);
    expect(releases).toEqual(releases.toSorted(compareReleases));
    expect(releases).toContain(operator.defaultTarget(null, catalogue));
  });

  it("claims its own APIs, and no other operator's", () => {
    for (const kind of catalogue.kinds)
      for (const own of kind.versions.keys())
        expect(operators.filter(({ hasApi }) => hasApi(kind.group, own)).map((each) => each.name)).toEqual([
          name,
        ]);
    expect(operator.hasApi('apps', 'v1')).toBe(false);
  });

  it('names itself on what it reads, under an id that the spec does not change', () => {
    const ids = (object: Manifest) =>
      [...inventoryFor(object).resources, ...readLive(object)].map((resource) => [
        resource.operator,
        resource.id,
      ]);
    expect(ids(sample).map(([owner]) => owner)).toEqual([name, name]);
    expect(ids(withSecret)).toEqual(ids(sample));
  });

  it('keeps no free text', () => {
    expect(JSON.stringify([inventoryFor(withSecret), readLive(withSecret)])).not.toContain(PASSWORD);
  });

  it('finds a sound object ready, and an unknown kind not checked', () => {
    const verdictOn = (object: object) => buildReport([inventoryFor(object)], {}, operators).verdict;
    expect([sample, { ...sample, kind: 'Unheard' }].map(verdictOn)).toEqual(['ready', 'incomplete']);
  });

  it('gives the same report from a snapshot', () => {
    const inventory = inventoryFor(withSecret);
    const stored = parseSnapshot(formatSnapshot(takeSnapshot([inventory], operators)), operators);
    expect(buildReport(inventoriesIn(stored, operators), {}, operators)).toEqual(
      buildReport([inventory], {}, operators),
    );
  });
});
