import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch';
import { buildCatalogue } from './build';
import { readBundles } from './read-bundles';
import { serializeCatalogue } from './serialize';

const TEXT = { type: 'string' };
const REFERENCE = { type: 'object', properties: { name: TEXT, key: TEXT }, required: ['name', 'key'] };

function crd(kind: string, versions: string[], spec: object, status: object, prose: object = {}) {
  const owner = {
    type: 'object',
    description: 'Expected to be a\nreference to a resources.azure.com/ResourceGroup resource',
    properties: { name: TEXT },
  };
  const openAPIV3Schema = {
    description:
      '- ARM URI: /subscriptions/{id}/resourceGroups/{group}/providers/Example.Shop/carts/{cart}/rules/default',
    properties: {
      spec: { type: 'object', ...prose, properties: { owner, description: { ...TEXT, ...prose }, ...spec } },
      status: { type: 'object', properties: status },
    },
  };
  return dump({
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'shop.azure.com',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema },
      })),
    },
  });
}

const asset = (release: string) => `azureserviceoperator_customresourcedefinitions_${release}.yaml`;

function assets(prose: object = {}) {
  return {
    [asset('v2.9.0')]:
      `${crd('Rule', ['v1', 'v2'], { pin: TEXT }, { uri: TEXT }, prose)}---\n${crd('Coupon', ['v1'], {}, {}, prose)}---\n`,
    [asset('v2.10.0')]: crd('Rule', ['v2'], { pin: REFERENCE }, {}, prose),
  };
}

const build = (files: Record<string, string | Buffer>) => buildCatalogue(readBundles(scratchFolder(files)));

describe('the generator', () => {
  it('records what each release serves, stores, changes and drops', () => {
    const { index, groups } = build(assets());
    expect(index.releases).toEqual(['v2.9.0', 'v2.10.0']);
    expect(index.kinds).toMatchObject([
      { kind: 'Coupon', served: { from: 'v2.9.0', until: 'v2.10.0' } },
      {
        kind: 'Rule',
        owner: { group: 'resources.azure.com', kind: 'ResourceGroup' },
        armType: 'Example.Shop/carts/rules',
        fixedName: 'default',
        storage: [
          ['v2.9.0', 'v1'],
          ['v2.10.0', 'v2'],
        ],
        versions: { v1: { until: 'v2.10.0' }, v2: { until: null } },
      },
    ]);
    const { kinds, schemas } = groups.get('shop.azure.com')!;
    expect(kinds.Rule).toMatchObject({
      secretFields: { 'spec.pin': 'key' },
      versions: { v2: { removedStatus: [['v2.10.0', ['status.uri']]] } },
    });
    expect(schemas.filter(({ type }) => type === 'string')).toHaveLength(1);
    expect(Object.keys(schemas.at(-1)!.fields!)).toEqual(['description', 'owner', 'pin']);
  });

  it('writes the same from gzipped assets with full descriptions, among other assets', () => {
    const gzipped = Object.entries(assets({ description: 'Long prose.' })).map(([name, text]) => [
      `${name}.gz`,
      gzipSync(text),
    ]);
    const others = {
      'asoctl-linux-amd64.gz': 'x',
      'azureserviceoperator_v2.9.0.yaml': 'x',
      [asset('v2.9.1')]: 'x',
    };
    expect(serializeCatalogue(build({ ...Object.fromEntries(gzipped), ...others }))).toEqual(
      serializeCatalogue(build(assets())),
    );
  });

  it.each([
    [{}, /holds no azureserviceoperator_/],
    [{ [asset('v2.9.0')]: 'Not Found' }, /v2.9.0 holds no CustomResourceDefinition/],
    [{ ...assets(), [asset('v2.11.0')]: crd('Coupon', ['v1'], {}, {}) }, /which v2.10.0 lacks/],
  ])('refuses a folder that would give wrong facts (%#)', (files, cause) => {
    expect(() => build(files)).toThrow(cause);
  });
});
