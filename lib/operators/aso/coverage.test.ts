import { expect, it } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { operators } from '../../../test/support/fixtures';
import { buildReport } from '../../engine/report/build';
import type { Gap } from '../../model/inventory';
import { DEPLOYMENTS } from './cluster/deployment';

function reportWithoutDeployment(gaps: Gap[]) {
  const crds = { 'resources/ResourceGroup': null };
  const inventory = inventoryOf({ release: 'v2.7.0', crds, deployments: [], inventory: { gaps } });
  return buildReport([inventory], {}, operators);
}

it('says that the operator has no Deployment where the list was read', () => {
  const { sources, gaps } = reportWithoutDeployment([]);
  expect(sources[0].notices.join()).toContain('No Deployment of the operator was found');
  expect(gaps).toMatchObject([{ reason: 'operator-not-found' }]);
});

it.each([
  ['forbidden', DEPLOYMENTS],
  ['unreadable', DEPLOYMENTS],
  ['restricted', 'the cluster'],
] as const)('claims no absence where the list is %s', (reason, subject) => {
  const { sources, gaps } = reportWithoutDeployment([{ reason, subject, message: 'Not read.' }]);
  expect([sources[0].notices, gaps]).toMatchObject([[], [{ reason }]]);
});
