import { describe, expect, it } from 'vitest';
import {
  managedCluster,
  manifest,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
} from '../../test/support/fixtures';
import { manifestReport, named } from '../../test/support/reports';
import { visibleRows } from './rows';
import { readViewState, writeViewState } from './state';
import { buildTree } from './tree';

const report = manifestReport([
  manifest('containerservice/v1api20231001/ManagedClustersAgentPool', 'pool', { owner: { name: 'aks' } }),
  managedCluster('v1api20231001'),
  storageAccount(),
  resourceGroup(),
  roleAssignment('one', { armId: SUBSCRIPTION }),
  roleAssignment('two', { armId: SUBSCRIPTION.toUpperCase() }),
  storageAccount('stray', { owner: { name: 'gone' } }),
]);
const tree = buildTree(report);
const idOf = (name: string) => named(report, name).id;

function outline(query: string) {
  const { rows } = visibleRows(tree, readViewState(new URLSearchParams(query)));
  return rows.map(({ node, depth }) => `${'-'.repeat(depth)}${node.standsFor ?? node.name}`).join(' ');
}

describe('the tree', () => {
  it.each([
    ['', 'rg -aks --pool -files external -one -two missing -stray'],
    ['q=POOL', 'rg -aks --pool'],
    ['q=storageaccount+stray', 'missing -stray'],
    ['severity=blocker', 'rg -aks --pool'],
    ['kind=RoleAssignment.authorization.azure.com', 'external -one -two'],
    ['namespace=other', ''],
    [`toggled=${idOf('aks')}&q=version-removed`, 'rg -aks'],
    [`collapsed=true&toggled=${idOf('rg')}`, 'rg -aks -files external missing'],
  ])('under ?%s', (query, expected) => {
    expect(outline(query)).toBe(expected);
  });

  it('rolls findings up to every ancestor', () => {
    expect(['rg', 'aks', 'pool'].map((name) => tree.nodes.get(idOf(name))!.below.blocker)).toEqual([2, 1, 0]);
  });

  it('keeps its whole state in the URL', () => {
    const query = 'target=v2.8.0&q=a+%26+b&severity=blocker&selected=x&collapsed=true&toggled=a&toggled=b';
    expect(writeViewState(readViewState(new URLSearchParams(query)))).toBe(query);
  });
});
