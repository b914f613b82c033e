import { valueAtRelease } from '../../lib/catalogue/kind';
import { readLiveResource } from '../../lib/engine/read/read-resource';
import { buildReport } from '../../lib/engine/report/build';
import { createInventory } from '../../lib/model/create-inventory';
import type { Inventory } from '../../lib/model/inventory';
import type { UpgradeOptions } from '../../lib/model/options';
import type { Report } from '../../lib/model/report';
import { checkText } from '../../lib/sources/files';
import { inventoriesOf, partOfFiles } from '../../lib/sources/files/inventory';
import { versionsIn } from './crds';
import { catalogue, operators, type Manifest } from './fixtures';

export function manifestInventory(objects: object | object[]) {
  const files = [checkText(JSON.stringify(objects), 'test.yaml', operators)];
  return inventoriesOf([['manifests', partOfFiles(files)]], {
    paths: ['test.yaml'],
    unreadable: [],
    empty: [],
    skipped: [],
  })[0];
}

export function manifestReport(objects: object | object[], options: UpgradeOptions = {}) {
  return buildReport([manifestInventory(objects)], options, operators);
}

/** Reads an object as a cluster on `release` returns it: at the storage version, with its `originalVersion`. */
export function liveResource(object: Manifest, release: string) {
  const [group, originalVersion] = object.apiVersion.split('/');
  const kind = catalogue.kind({ group, kind: object.kind })!;
  const served = versionsIn(kind, release).map(({ name }) => name);
  const listing = { version: valueAtRelease(kind.storage, release)!, served };
  const stored = { ...object, spec: { originalVersion, ...object.spec } };
  return readLiveResource(stored, { source: 'test', group, kind: object.kind, listing }, catalogue);
}

export function liveReport(
  objects: Manifest | Manifest[],
  options: UpgradeOptions & { from: string },
  more: Partial<Inventory> = {},
) {
  const resources = [objects].flat().map((object) => liveResource(object, options.from));
  return buildReport(
    [createInventory({ name: 'test', type: 'cluster', resources, ...more })],
    options,
    operators,
  );
}

// Nearly every cluster has these, whatever a test is about.
const BACKGROUND_RULES = ['version-deprecated', 'operator-change', 'status-field-removed'];

/** Each finding as `severity rule release path`. */
export function brief({ findings }: Report, rule?: string) {
  return findings
    .filter((finding) =>
      rule === undefined ? !BACKGROUND_RULES.includes(finding.rule) : finding.rule === rule,
    )
    .map((finding) => `${finding.severity} ${finding.rule} ${finding.release} ${finding.path}`);
}

export function briefGaps({ gaps }: Report) {
  return gaps.map(({ reason, subject }) => `${reason} ${subject}`);
}

export function named({ resources }: Report, name: string) {
  return resources.find((resource) => resource.name === name)!;
}
