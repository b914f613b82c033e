import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { crdOf, kindOf } from '../../../test/support/crds';
import {
  catalogue,
  inGroup,
  managedCluster,
  manifest,
  operators,
  PASSWORD,
  resourceGroup,
  type Manifest,
} from '../../../test/support/fixtures';
import { brief, briefGaps } from '../../../test/support/reports';
import { learnRelease } from '../../catalogue/builder/learn-release';
import { valueAtRelease } from '../../catalogue/kind';
import { loadOperators } from '../../cli/operators';
import { readLiveResource, readManifestResource } from '../../engine/read/read-resource';
import { buildReport } from '../../engine/report/build';
import { createInventory } from '../../model/create-inventory';
import type { Inventory } from '../../model/inventory';
import { covers } from '../../model/release';
import type { Resource } from '../../model/resource';
import type { Schema } from '../../model/schema';
import { buildPlan } from '../../operators/aso/plan/build';
import type { AllOperators } from '../../operators/operator';
import { inventoriesOf } from '.';
import { parseSnapshot } from './parse';
import { formatSnapshot, takeSnapshot } from './write';

const [OLD, ADDED] = ['v2.20.0', 'v2.21.0'];
const GROUP = 'resources/ResourceGroup';
const REFERENCE: Schema = {
  type: 'object',
  fields: { key: { type: 'string' }, name: { type: 'string' } },
  required: ['key', 'name'],
};
const AKS_VERSION = 'v1api20250801';

/** A catalogue with an invented release that holds one kind. `change` returns null for a version that goes. */
function withRelease(
  type: string,
  change: (spec: Schema, version: string) => Schema | null,
  more: Parameters<typeof crdOf>[] = [],
) {
  const { group, kind, versions, storage } = kindOf(type);
  const specs = [...versions.values()]
    .filter(({ served }) => covers(served, OLD))
    .flatMap(({ name, specHistory }): [string, Schema][] => {
      const spec = change(valueAtRelease(specHistory(), OLD)!, name);
      return spec ? [[name, spec]] : [];
    });
  const crds = [
    crdOf(group, kind, specs, valueAtRelease(storage, OLD)!),
    ...more.map((args) => crdOf(...args)),
  ];
  return loadOperators([learnRelease(ADDED, crds, catalogue, true).file]);
}

function withField(name: string, field: Schema | undefined) {
  return (spec: Schema): Schema => ({
    ...spec,
    fields: Object.fromEntries(
      Object.entries({ ...spec.fields, [name]: field }).filter(([, schema]) => schema),
    ) as Schema['fields'],
  });
}

const live = (...objects: Manifest[]) => inventoryOf({ release: OLD, objects });
const group = (spec: object) =>
  manifest('resources/v1api20200601/ResourceGroup', 'rg', { location: 'westeurope', ...spec });

function inFile(object: Manifest, more: Partial<Resource> = {}, by = operators) {
  const resource = readManifestResource(
    object,
    { source: 'manifests', location: { file: 'a.yaml', line: 1 } },
    by[0].catalogue,
  );
  return createInventory({ name: 'manifests', type: 'manifests', resources: [{ ...resource, ...more }] });
}

function reopened(inventory: Inventory, now: AllOperators, then = operators) {
  const inventories = inventoriesOf(
    parseSnapshot(formatSnapshot(takeSnapshot([inventory], then)), operators),
    now,
  );
  return {
    inventories,
    reportFor: (target: string) => buildReport(inventories, { target }, now),
    planFor: (target: string) => buildPlan(inventories, { target }, now),
  };
}

describe('a snapshot under a catalogue that knows more', () => {
  const withoutTags = withRelease(GROUP, withField('tags', undefined));
  const tagged = group({ tags: { team: 'a' } });

  it.each([
    ['a cluster', live],
    ['a file', inFile],
  ])('finds a removed field in %s, and is ready where it is not set', (_, read) => {
    const { reportFor } = reopened(read(tagged), withoutTags);
    expect(brief(reportFor(ADDED))).toEqual(['blocker field-removed v2.21.0 spec.tags']);
    expect(reportFor(OLD).verdict).toBe('ready');
    expect(reopened(read(resourceGroup()), withoutTags).reportFor(ADDED).verdict).toBe('ready');
  });

  it('finds a removed version, a removed kind and a newly required field', () => {
    const rulesUnder = (now: AllOperators) => brief(reopened(live(tagged), now).reportFor(ADDED)).join();
    expect(
      rulesUnder(withRelease(GROUP, (spec, name) => (name === 'v1api20200601' ? null : spec))),
    ).toContain('blocker version-removed v2.21.0');
    expect(rulesUnder(withRelease('cache/Redis', (spec) => spec))).toContain('blocker kind-removed v2.21.0');
    const needsTier = (spec: Schema) => ({
      ...withField('tier', { type: 'string' })(spec),
      required: ['tier'],
    });
    expect(rulesUnder(withRelease(GROUP, needsTier))).toBe('blocker field-required v2.21.0 spec.tier');
  });

  it('reports a limit on a masked value as not checked, only where the upgrade crosses it', () => {
    const shortTags = withRelease(
      GROUP,
      withField('tags', { type: 'object', values: { type: 'string', maxLength: 5 } }),
    );
    const report = reopened(live(group({ tags: { password: 'abc' } })), shortTags).reportFor(ADDED);
    expect([report.verdict, brief(report)]).toEqual(['incomplete', []]);

    // The mask itself is short enough here, and the real value is not.
    const roomy = withRelease(
      GROUP,
      withField('tags', { type: 'object', values: { type: 'string', maxLength: 12 } }),
    );
    const { reportFor } = reopened(live(group({ tags: { password: PASSWORD } })), roomy);
    expect(briefGaps(reportFor(ADDED))).toEqual(['field-unverified ResourceGroup default/rg']);
    expect(reportFor(OLD).verdict).toBe('ready');
    expect(reopened(live(tagged), roomy).reportFor(ADDED).verdict).toBe('ready');
  });

  it('does not take masked entries of a list for repeats', () => {
    const notes: Schema = { type: 'array', items: { type: 'string' }, uniqueItems: true };
    const { reportFor } = reopened(
      inFile(group({ notes: ['a', 'b'] })),
      withRelease(GROUP, withField('notes', notes)),
    );
    expect([brief(reportFor(ADDED)), briefGaps(reportFor(ADDED))]).toEqual([
      [],
      ['field-unverified ResourceGroup default/rg'],
    ]);
  });

  it('checks a masked value by its type, and masks a field that has become a secret', () => {
    const { reportFor, inventories } = reopened(
      live(group({ managedBy: PASSWORD })),
      withRelease(GROUP, withField('managedBy', { ...REFERENCE })),
    );
    expect(brief(reportFor(ADDED))).toEqual(['blocker field-retyped v2.21.0 spec.managedBy']);
    expect(JSON.stringify(inventories)).not.toContain(PASSWORD);
  });

  it('takes back what the notes announced and the schemas refute', () => {
    const aks = inFile(managedCluster(AKS_VERSION, { aadProfile: { serverAppSecret: PASSWORD } }));
    const retyped = (now: AllOperators) => brief(reopened(aks, now).reportFor(ADDED), 'field-retyped');
    expect(retyped(operators)).toHaveLength(1);
    expect(retyped(withRelease('containerservice/ManagedCluster', (spec) => spec))).toEqual([]);
  });

  it('drops a validation error where the new release accepts the value', () => {
    const { reportFor } = reopened(
      inFile(group({ tier: 'gold' })),
      withRelease(GROUP, withField('tier', { type: 'string' })),
    );
    expect([reportFor(OLD).verdict, reportFor(ADDED).verdict]).toEqual(['blocked', 'ready']);
  });

  it.each<[string, Inventory]>([
    ['a patch', inFile(tagged, { patch: { base: null } })],
    [
      'an embedded object',
      inFile(tagged, {
        managedBy: [{ tool: 'kro', group: 'kro.run', kind: 'Graph', namespace: null, name: 'a' }],
      }),
    ],
    ['a template', inFile({ ...tagged, spec: undefined })],
    ['a variable', inFile({ ...tagged, spec: '${SPEC}' as never })],
  ])('cannot check a change that affects %s', (_, inventory) => {
    const { reportFor } = reopened(inventory, withoutTags);
    expect(reportFor(ADDED).gaps.map(({ reason }) => reason)).toEqual(['field-unverified']);
    expect([reportFor(OLD).gaps, brief(reportFor(ADDED), 'field-removed')]).toEqual([[], []]);
  });

  it('is not ready for a kind that was unknown then', () => {
    const now = withRelease(GROUP, (spec) => spec, [
      ['shop.azure.com', 'Cart', [['v20270101', REFERENCE]], 'v20270101'],
    ]);
    const { reportFor } = reopened(inFile(manifest('shop/v20270101/Cart', 'cart')), now);
    expect(briefGaps(reportFor(ADDED))).toEqual(['unknown-version Cart.shop.azure.com v20270101']);
    expect(reportFor(OLD).verdict).toBe('blocked');
  });

  it('keeps what only the real value showed', () => {
    const server = inFile(
      inGroup('containerservice/v1api20231001/ManagedCluster', 'aks', {
        windowsProfile: { adminUsername: 'a', adminPassword: PASSWORD },
      }),
    );
    expect(brief(reopened(server, withoutTags).reportFor('v2.8.0'), 'field-retyped')).toEqual([
      'blocker field-retyped v2.8.0 spec.windowsProfile.adminPassword',
    ]);
  });
});

describe('a snapshot under a catalogue that knows less', () => {
  const then = withRelease(GROUP, withField('tags', undefined), [
    ['shop.azure.com', 'Cart', [['v20270101', REFERENCE]], 'v20270101'],
  ]);

  it('says what that catalogue would say of the same file', () => {
    const object = group({ tags: { team: 'a' } });
    const { reportFor, planFor } = reopened(inFile(object, {}, then), operators, then);
    const direct = buildReport([inFile(object)], { target: ADDED }, operators);
    expect(reportFor(ADDED)).toMatchObject({
      verdict: 'incomplete',
      findings: direct.findings,
      gaps: direct.gaps,
    });
    expect(planFor(ADDED).verdict).toBe('incomplete');
  });

  it('cannot check a kind that it does not know', () => {
    const cart = manifest('shop/v20270101/Cart', 'cart', { key: 'a', name: 'b' });
    const listing = { version: 'v20270101', served: ['v20270101'] };
    const resource = readLiveResource(
      cart,
      { source: 'prod', group: 'shop.azure.com', kind: 'Cart', listing },
      then[0].catalogue,
    );
    for (const inventory of [inFile(cart, {}, then), { ...live(), resources: [resource] }]) {
      const { reportFor, planFor } = reopened(inventory, operators, then);
      expect(briefGaps(reportFor(OLD))).toEqual(['unknown-kind Cart.shop.azure.com']);
      expect(planFor(OLD).verdict).toBe('incomplete');
    }
  });
});
