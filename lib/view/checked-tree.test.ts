import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claimed, inventoryOf } from '../../test/support/clusters';
import {
  applied,
  catalogue,
  managedCluster,
  operators,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  windowsProfile,
} from '../../test/support/fixtures';
import { fromChart, oldCluster, WAIVERS } from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import {
  controller,
  instance,
  ORPHAN,
  renderedBy,
  template,
  templateInventory,
} from '../../test/support/template-operator';
import { conformanceCases, hasReferenceData } from '../../test/support/upstream';
import { allRules } from '../engine/all-rules';
import { defineRule } from '../engine/define-rule';
import { buildReport } from '../engine/report/build';
import { newestReachable } from '../engine/report/reachable';
import type { Inventory } from '../model/inventory';
import type { UpgradeOptions } from '../model/options';
import { readDemo } from '../operators/demo';
import { checkTree, summaryOf } from './checked-tree';
import { fleetRows } from './fleet';
import { summarise } from './summary';
import { buildTree, resourcesOf } from './tree';

/** The dashboard checks one resource for each cache key, and the report every resource. */
function expectAgreement(inventories: Inventory[], options: UpgradeOptions) {
  const report = buildReport(inventories, options, operators);
  const checked = checkTree(buildTree(inventories, operators), options);
  const { verdict, counts, sources } = summarise(checked, checked, () => ({ state: 'fixed' }));

  expect(checked.installation).toEqual(report.findings.filter(({ resource }) => resource === null));
  for (const node of resourcesOf(checked.tree)) {
    const own = report.findings.filter(({ resource }) => resource === node.id);
    expect(checked.outcomeOf(node)!.summaries).toEqual(own.map(summaryOf));
    expect(checked.findingsOf(node)).toEqual(own);
  }
  expect(checked.sources.flatMap(({ gaps }) => gaps).toSorted(byText)).toEqual(report.gaps.toSorted(byText));
  expect(checked.waivers.map(({ state, findings }) => [state, findings.toSorted()])).toEqual(
    report.waivers.map(({ state, findings }) => [state, findings.toSorted()]),
  );
  expect([verdict, counts.resources, counts.blocker + counts.warning + counts.info + counts.waived]).toEqual([
    report.verdict,
    report.resources.length,
    report.findings.length,
  ]);
  expect(report.sources).toEqual(
    sources.map((source, index) => ({
      ...source,
      freshness: undefined,
      reachable: report.sources[index].reachable,
    })),
  );
}

const byText = (left: object, right: object) => JSON.stringify(left).localeCompare(JSON.stringify(right));
const RELEASES = catalogue.releases.map(({ version }) => version);
const GROUP_ID = `${SUBSCRIPTION}/resourceGroups/rg`;
const annotated = (key: string, value: string) => ({
  annotations: { [`serviceoperator.azure.com/${key}`]: value },
});
const annotatedByArgo = { 'argocd.argoproj.io/tracking-id': 'aks:x' };
const assignedTo = (name: string) => ({ group: 'authorization.azure.com', kind: 'RoleAssignment', name });

// In sets that differ in one thing on which some rule turns.
const NEAR_TWINS = [
  resourceGroup('rg', annotated('resource-id', GROUP_ID)),
  oldCluster(),
  oldCluster('aks-too', fromChart('aks-1.0.0')),
  oldCluster('aks', { namespace: 'other' }),
  managedCluster('v1api20231001', windowsProfile(), 'windows'),
  applied(oldCluster('moved'), managedCluster('v1api20230201')),
  storageAccount('short', { owner: { name: 'a'.repeat(63) } }),
  storageAccount('long', { owner: { name: 'a'.repeat(64) } }),
  storageAccount('variable', { owner: { name: `\${${'A'.repeat(61)}}` } }),
  claimed(storageAccount('claimed', { owner: { name: 'a'.repeat(64) } })),
  storageAccount('managed', { owner: { armId: GROUP_ID } }),
  storageAccount('external', { owner: { armId: `${GROUP_ID}-not` } }),
  storageAccount('near', {}, annotated('credential-from', 'credential')),
  storageAccount('far', {}, annotated('credential-from', 'other/credential')),
  ...['NoRegisteredProviderFound', 'Conflict'].map((reason) => ({
    ...storageAccount(reason.toLowerCase()),
    status: { conditions: [{ type: 'Ready', status: 'False', reason }] },
  })),
  ...['v1api20231001storage', 'v1api20240901storage'].map((version) =>
    claimed(roleAssignment(version, assignedTo('hen')), managedCluster(version)),
  ),
  ...[{}, annotatedByArgo].map((annotations, index) =>
    managedCluster('v1api20240901', {}, `released-${index}`, {
      annotations,
      managedFields: [{ manager: 'helm', operation: 'Apply', apiVersion: oldCluster().apiVersion }],
    }),
  ),
  roleAssignment('hen', assignedTo('egg')),
  roleAssignment('egg', assignedTo('hen')),
  { ...storageAccount('future'), apiVersion: 'storage.azure.com/v1api20990101' },
];

describe('the dashboard agrees with the report', () => {
  it.each(['v2.7.0', 'v2.8.0', 'v2.18.0', 'v2.22.0'])('on the demo, for %s', (target) => {
    expectAgreement([readDemo(catalogue)], { target });
  });

  it('on any mix of near twins, sources and waivers', { tags: 'sweep' }, () => {
    const [blocker] = buildReport([manifestInventory(oldCluster('aks-too'))], {}, operators).findings;
    const cover = { reason: 'Known', expires: '2999-01-01' };
    const waivers = [
      ...WAIVERS,
      { ...cover, id: blocker.id },
      { ...cover, rule: 'version-removed', producer: 'aks' },
      { ...cover, rule: 'version-removed', namespace: 'other' },
      { ...cover, rule: 'stored-version-removed' },
    ];
    const mixes = fc.record({
      objects: fc.shuffledSubarray(NEAR_TWINS, { minLength: 10 }),
      target: fc.constantFrom(...RELEASES),
      waivers: fc.subarray(waivers),
    });
    fc.assert(
      fc.property(mixes, ({ objects, ...options }) =>
        expectAgreement([inventoryOf({ release: 'v2.7.0', objects }), manifestInventory(objects)], options),
      ),
      { seed: 5, numRuns: 40 },
    );
  });

  it('on twins whose findings depend on other objects', () => {
    const orphan = storageAccount('orphan', {}, renderedBy('photos', ORPHAN));
    const spared = storageAccount('spared', {}, renderedBy());
    const objects = [
      ...['bucket', 'other'].map((name) => template('{{ .instance.labels.team }}', {}, { name })),
      instance([orphan, spared, oldCluster()]),
      instance([], { templateRef: { name: 'other' } }, { name: 'labelled', labels: { team: 'a' } }),
      orphan,
      spared,
      storageAccount('unlisted', {}, renderedBy('gone', ORPHAN)),
      storageAccount('plain'),
      oldCluster(),
      oldCluster('by-hand'),
    ];
    const inventories = [templateInventory(objects, controller(':v0.0.6')), manifestInventory(objects)];
    expectAgreement(inventories, { from: 'v2.14.0' });
    expect(
      resourcesOf(buildTree(inventories, operators)).map(({ id, parent }) => [
        id,
        parent?.resource?.id ?? null,
      ]),
    ).toEqual(
      expect.arrayContaining(
        buildReport(inventories, {}, operators).resources.map(({ id, parent }) => [id, parent]),
      ),
    );
  });

  it('on the newest release that each of several sources can reach', () => {
    const inventories = [
      inventoryOf({ release: 'v2.7.0', objects: [oldCluster(), oldCluster('twin')] }),
      readDemo(catalogue),
    ];
    const rows = inventories.flatMap((own) =>
      fleetRows(checkTree(buildTree([own], operators), {}), () => ({ state: 'fixed' })),
    );
    const { sources } = buildReport(inventories, {}, operators);
    expect(rows.map(({ reachable }) => reachable)).toEqual(sources.map(({ reachable }) => reachable));
    expect(rows[0].reachable).toBe('v2.17.0');
  });

  it('on a base and its patch', () => {
    const patch = { ...oldCluster(), spec: { dnsPrefix: 'patched' } };
    const patches = [{ patch: JSON.stringify(patch) }];
    const inventory = manifestInventory([
      oldCluster(),
      oldCluster('twin'),
      { kind: 'Kustomization', patches },
    ]);
    // Only a snapshot of an earlier release names a patch's base.
    const [{ id: base }] = inventory.resources;
    inventory.resources = inventory.resources.map((each) =>
      each.patch ? { ...each, patch: { base } } : each,
    );
    expect(inventory.resources.filter((resource) => resource.patch?.base)).toHaveLength(1);
    expectAgreement([inventory], {});
  });

  it.skipIf(!hasReferenceData)('on the conformance cases', { tags: 'sweep' }, () => {
    const inventory = manifestInventory(conformanceCases().map(({ manifest }) => manifest));
    for (const target of ['v2.0.0-beta.4', 'v2.8.0', 'v2.20.0']) expectAgreement([inventory], { target });
  });
});

describe('a rule that has not opted in to the cache', () => {
  const nameTaken = defineRule({
    id: 'name-taken',
    description: 'The name is taken.',
    severity: 'blocker',
    messages: {
      taken: { problem: '{name} is taken.', evidence: '{nothing} See {name}.', fix: 'Rename it.' },
    },
    check: ({ resource: { name } }) =>
      name.startsWith('b') && { messageId: 'taken', values: { name: `${name}{target}`, nothing: null } },
  });
  const own = [{ ...operators[0], resourceRules: [nameTaken] }] as const;
  const inventory = manifestInventory(['a', 'b', 'c'].map((name) => resourceGroup(name)));

  it('runs for each of like resources', () => {
    const { tree, outcomeOf, findingsOf, sources, verdict } = checkTree(buildTree([inventory], own), {});
    expect(tree.alike).toHaveLength(1);
    expect(resourcesOf(tree).map((node) => outcomeOf(node)!.summaries.length)).toEqual([0, 1, 0]);
    expect([verdict, newestReachable(sources[0].context)]).toEqual(['blocked', null]);
    // A value is never searched for names.
    expect(findingsOf(resourcesOf(tree)[1])).toMatchObject([
      { messageId: 'taken', message: 'b{target} is taken.', evidence: 'See b{target}.' },
    ]);
  });

  it('is none of ours', () => {
    expect(
      allRules(operators).filter(({ scope, isCacheable }) => scope === 'resource' && !isCacheable),
    ).toEqual([]);
  });
});
