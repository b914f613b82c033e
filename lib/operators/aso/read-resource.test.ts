import { describe, expect, it } from 'vitest';
import {
  applied,
  catalogue,
  managedCluster,
  manifest,
  operators,
  PASSWORD,
  windowsProfile,
  type Manifest,
} from '../../../test/support/fixtures';
import { brief, briefGaps, liveReport, liveResource } from '../../../test/support/reports';
import { readLiveResource } from '../../engine/read/read-resource';
import { buildReport } from '../../engine/report/build';
import { createInventory } from '../../model/create-inventory';

const UPGRADE = { from: 'v2.7.0', target: 'v2.8.0' };
const RETYPED = 'field-retyped v2.8.0 spec.windowsProfile.adminPassword';

function managedFields(spec: object, version = 'v1api20231001', time = '2024-01-01T00:00:00Z') {
  return {
    manager: 'flux',
    time,
    apiVersion: `containerservice.azure.com/${version}`,
    fieldsV1: { 'f:spec': spec },
  };
}

describe('the written version of a live object', () => {
  const withoutOriginal = (metadata = {}) =>
    managedCluster('v1api20231001', { originalVersion: undefined }, 'aks', metadata);

  it.each<[string, Manifest, string | undefined, string | undefined]>([
    [
      'originalVersion',
      applied(managedCluster('v1api20230201'), managedCluster('v1api20231001')),
      'v1api20230201',
      'original-version',
    ],
    [
      'else the newest managedFields entry',
      withoutOriginal({
        managedFields: [
          managedFields({}, 'v1api20210501'),
          managedFields({}, 'v1api20230201', '2024-02-01T00:00:00Z'),
        ],
      }),
      'v1api20230201',
      'managed-fields',
    ],
    [
      'else last-applied',
      applied(withoutOriginal(), managedCluster('v1api20210501')),
      'v1api20210501',
      'last-applied',
    ],
    [
      'the storage version, for a hand-written kind',
      manifest('sql/v1/User', 'app', { originalVersion: undefined }),
      'v1',
      'stored-object',
    ],
  ])('is %s', (_, object, version, evidence) => {
    expect(liveResource(object, 'v2.7.0').version).toMatchObject({ version, evidence });
  });

  it('is a gap when nothing names it', () => {
    const report = liveReport(withoutOriginal(), UPGRADE);
    expect([report.resources[0].version, briefGaps(report)]).toEqual([
      null,
      ['unknown-version ManagedCluster default/aks'],
    ]);
  });
});

describe('the fields of a live object', () => {
  it('are unpacked from property bags, without what only the storage version has', () => {
    const $propertyBag = {
      WindowsProfile: JSON.stringify({ adminUsername: '1', $propertyBag: { AdminPassword: PASSWORD } }),
      EnableRBAC: 'true',
    };
    const object = managedCluster('v1api20210501', { $propertyBag, workloadAutoScalerProfile: {} });
    expect(brief(liveReport(object, UPGRADE))).toContain(`blocker ${RETYPED}`);
    expect(liveResource(object, 'v2.7.0').document.spec).toEqual({
      location: 'westeurope',
      owner: { name: 'rg' },
      enableRBAC: true,
      windowsProfile: { adminUsername: '1', adminPassword: '<masked>' },
    });
  });

  it('only warn when last-applied has a field that the object could hold and does not', () => {
    const object = applied(
      managedCluster('v1api20231001'),
      managedCluster('v1api20231001', windowsProfile()),
    );
    expect(brief(liveReport(object, UPGRADE), 'field-retyped')).toEqual([`warning ${RETYPED}`]);
  });

  it('are a gap when a bag that could hold a changed one cannot be decoded', () => {
    const report = liveReport(
      managedCluster('v1api20231001', { $propertyBag: { WindowsProfile: '{"cut' } }),
      UPGRADE,
    );
    expect([report.verdict, briefGaps(report)]).toEqual([
      'incomplete',
      ['field-unverified ManagedCluster default/aks'],
    ]);
  });

  it.each([
    ['in the spec and in last-applied', applied(managedCluster('v1api20231001', windowsProfile()))],
    [
      'in a bag of an unknown version',
      managedCluster('v1api20990101', { $propertyBag: { Renamed: PASSWORD } }),
    ],
    ['in the status', { ...managedCluster('v1api20231001'), status: { anything: PASSWORD } }],
  ])('leave no secret behind that was %s', (_, object) => {
    expect(JSON.stringify(liveResource(object, 'v2.7.0'))).not.toContain(PASSWORD);
  });
});

describe('a changed field that a storage version may have renamed', () => {
  function checkTree(object: Manifest, upgrade = UPGRADE) {
    const stored = {
      ...object,
      spec: { originalVersion: 'v1api20231001', location: 'x', owner: { name: 'rg' }, renamedProfile: {} },
    };
    const listing = { version: 'v1api20990101storage', served: ['v1api20231001'] };
    const resource = readLiveResource(
      stored,
      { source: 'test', group: 'containerservice.azure.com', kind: 'ManagedCluster', listing },
      catalogue,
    );
    const report = buildReport(
      [createInventory({ name: 'test', type: 'cluster', resources: [resource] })],
      upgrade,
      operators,
    );
    return [...brief(report, 'field-retyped'), ...report.gaps.map(({ reason }) => reason)];
  }
  const managed = (spec: object) =>
    managedCluster('v1api20231001', {}, 'aks', { managedFields: [managedFields(spec)] });

  it.each([
    [
      'set in last-applied',
      applied(managedCluster('v1api20231001', windowsProfile())),
      [`blocker ${RETYPED}`],
    ],
    ['absent from last-applied', applied(managedCluster('v1api20231001')), []],
    [
      'named in managedFields',
      managed({ 'f:windowsProfile': { 'f:adminPassword': {} } }),
      [`blocker ${RETYPED}`],
    ],
    ['absent from managedFields', managed({ 'f:location': {} }), []],
    ['recorded nowhere', managedCluster('v1api20231001'), ['field-unverified']],
  ])('%s', (_, object, expected) => {
    expect(checkTree(object)).toEqual(expected);
  });

  it('is no gap for an upgrade that does not cross the change', () => {
    expect(checkTree(managedCluster('v1api20231001'), { from: 'v2.8.0', target: 'v2.9.0' })).toEqual([]);
  });
});
