import { describe, expect, it } from 'vitest';
import { claimed, findingsOf, planOf, stepsOf } from '../../../../test/support/clusters';
import { managedCluster, manifest } from '../../../../test/support/fixtures';
import { brief, liveReport, manifestReport } from '../../../../test/support/reports';
import { fixesOf } from '../../../output/fixes';

const RULE = 'owner-reference-outdated';
const pool = (owner: ReturnType<typeof manifest>, name = 'pool', version = 'v1api20240901') =>
  claimed(
    manifest(`containerservice/${version}/ManagedClustersAgentPool`, name, { owner: { name: 'aks' } }),
    owner,
  );
const oldOwner = managedCluster('v1api20231001storage');

describe(RULE, () => {
  it.each([
    [
      'a removal on the way',
      oldOwner,
      'v2.17.0',
      'v2.18.0',
      [`warning ${RULE} v2.18.0 metadata.ownerReferences`],
    ],
    ['a past removal', oldOwner, 'v2.18.0', 'v2.20.0', [`warning ${RULE} null metadata.ownerReferences`]],
    ['a removal beyond the target', oldOwner, 'v2.16.0', 'v2.17.0', []],
    ['a version that stays', managedCluster('v1api20240901storage'), 'v2.17.0', 'v2.20.0', []],
    [
      'a dropped kind, whose CRD stays',
      manifest('dbformariadb/v1api20180601storage/Server', 'db'),
      'v2.20.0',
      'v2.22.0',
      [],
    ],
    [
      "another project's owner",
      { ...oldOwner, apiVersion: 'example.com/v1api20231001' },
      'v2.17.0',
      'v2.18.0',
      [],
    ],
  ])('%s', (_, owner, from, target, expected) => {
    expect(brief(liveReport(pool(owner), { from, target }), RULE)).toEqual(expected);
  });

  it('has one fix for the objects of a kind in a namespace', () => {
    const objects = ['a', 'b'].map((name) => pool(oldOwner, name));
    expect(fixesOf(findingsOf(RULE, { release: 'v2.17.0', objects }, 'v2.18.0'))).toHaveLength(1);
  });

  it('is planned once, for when ASO stores a version that stays', () => {
    const plan = planOf({ release: 'v2.9.0', objects: [pool(oldOwner, 'pool', 'v1api20231001')] }, 'v2.18.0');
    expect(stepsOf(plan).filter(({ title }) => title.includes('ownerReferences'))).toMatchObject([
      { earliest: 'v2.11.0', resources: [{ name: 'pool' }] },
    ]);
  });

  it('gives no command for a dump, which names no cluster', () => {
    const { findings } = manifestReport(pool(oldOwner), { from: 'v2.17.0' });
    expect(findings.filter(({ rule }) => rule === RULE)).toMatchObject([{ commands: [] }]);
  });
});
