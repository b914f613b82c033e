import { describe, expect, it } from 'vitest';
import type { OpenApi } from '../../../test/support/crds';
import { gadgetCrd } from '../../../test/support/every-keyword';
import { catalogue as builtIn } from '../../../test/support/fixtures';
import { brief, briefGaps } from '../../../test/support/reports';
import { learnRelease } from '../../catalogue/builder/learn-release';
import { loadOperators } from '../../cli/operators';
import { createInventory } from '../../model/create-inventory';
import type { UpgradeOptions } from '../../model/options';
import { checkTree } from '../../view/checked-tree';
import { buildTree } from '../../view/tree';
import { readLiveResource, readManifestResource } from '../read/read-resource';
import { buildReport } from '../report/build';

const [OLD, NEW] = ['v2.23.0', 'v2.24.0'];
const cel = (rule: string, message = 'no') => ({ 'x-kubernetes-validations': [{ rule, message }] });
const crd = (size: OpenApi, root = {}) =>
  gadgetCrd(
    { type: 'object', properties: { size: { type: 'integer', ...size }, note: { type: 'string' } } },
    root,
  );

function check(crds: object[], spec: object, origin: 'file' | 'cluster', options: UpgradeOptions = {}) {
  const operators = loadOperators(
    [OLD, NEW].map((release, index) => learnRelease(release, [crds[index]], builtIn, true).file),
  );
  const [{ catalogue }] = operators;
  const name = { group: 'invented.azure.com', kind: 'Gadget' };
  const object = { apiVersion: `${name.group}/v1`, kind: name.kind, metadata: { name: 'g' }, spec };
  const resource =
    origin === 'file'
      ? readManifestResource(object, { source: 'test', location: { file: 'a.yaml', line: 1 } }, catalogue)
      : readLiveResource(
          { ...object, spec: { ...spec, originalVersion: 'v1' } },
          { source: 'test', ...name, listing: { version: 'v1', served: ['v1'] } },
          catalogue,
        );
  const inventories = [createInventory({ name: 'test', type: 'manifests', resources: [resource] })];
  const upgrade = { from: OLD, target: NEW, ...options };
  const report = buildReport(inventories, upgrade, operators);
  expect(checkTree(buildTree(inventories, operators), upgrade).sources[0].gaps).toEqual(report.gaps);
  return report;
}

describe('keyword-unchecked', () => {
  const gainsRule = [crd({}), crd(cel('self > 1'))];

  it.each([
    ['a CEL rule', crd(cel('self > 1')), 'spec.size'],
    ['oneOf', crd({ oneOf: [{ minimum: 1 }] }), 'spec.size'],
    ['a keyword of the future', crd({ 'x-kubernetes-novel': true }), 'spec.size'],
    ['a rule on the whole object', crd({}, cel('has(self.spec)')), 'spec'],
  ])('withholds ready for %s', (_, later, path) => {
    for (const origin of ['file', 'cluster'] as const) {
      const report = check([crd({}), later], { size: 1 }, origin);
      expect([report.verdict, brief(report), briefGaps(report)]).toEqual([
        'incomplete',
        [`warning keyword-unchecked null ${path}`],
        [`unchecked-keyword ${path}`],
      ]);
    }
  });

  it('is cleared by a waiver, until that expires', () => {
    const waived = (expires: string) =>
      check(gainsRule, { size: 1 }, 'file', {
        waivers: [{ rule: 'keyword-unchecked', reason: 'Tried', expires }],
      });
    expect([waived('2999-01-01').verdict, waived('2020-01-01').verdict]).toEqual(['ready', 'incomplete']);
  });

  it('is silent where nothing is set under the keyword, or the target lacks it', () => {
    expect(check(gainsRule, { note: 'a' }, 'file').verdict).toBe('ready');
    expect(check(gainsRule.toReversed(), { size: 1 }, 'file').verdict).toBe('ready');
  });

  it('trusts the API server with a stored object, until the rule itself changes', () => {
    const verdict = (later: OpenApi, origin: 'file' | 'cluster') =>
      check([crd(cel('self > 1')), crd(later)], { size: 2 }, origin).verdict;
    expect(verdict(cel('self > 1', 'reworded'), 'cluster')).toBe('ready');
    expect(verdict(cel('self > 2'), 'cluster')).toBe('incomplete');
    expect(verdict(cel('self > 1'), 'file')).toBe('incomplete');
  });
});
