import { once } from 'node:events';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildCatalogue } from '../../lib/catalogue/builder/build';
import { openKinds, type Kind } from '../../lib/catalogue/kind';
import { manifestErrors } from '../../lib/engine/validate/field-errors';
import { findUncheckedKeywords } from '../../lib/engine/validate/unchecked-keywords';
import { covers } from '../../lib/model/release';
import { formatPath } from '../../lib/model/util/field-path';
import { asObject, isObject } from '../../lib/model/util/json';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { kindOf } from '../support/crds';
import { EVERY_KEYWORD_CRD, FORMAT_SAMPLES, KEYWORD_SAMPLES } from '../support/every-keyword';
import { managedCluster, resourceGroup, storageAccount, type Manifest } from '../support/fixtures';
import { withVersionsOf } from '../support/light-crds';
import { conformanceCases, hasReferenceData, realCrds } from '../support/upstream';

const RELEASE = 'v2.18.0';
const SEED = 20261229;
const ODD_VALUES = [null, '', 'x', 'Not valid!', 0, -1, 7, 1.5, true, [], ['x'], [null], {}, { x: 'y' }];

const { index, groups } = buildCatalogue([{ release: RELEASE, documents: [EVERY_KEYWORD_CRD] }]);
const [gadgetKind] = openKinds({ index, readGroup: (group) => groups.get(group)! });
const gadget = (spec: unknown, metadata: unknown = { name: 'g' }) =>
  ({ apiVersion: 'invented.azure.com/v1', kind: 'Gadget', metadata, spec }) as Manifest;

const sample = <Value>(arbitrary: fc.Arbitrary<Value>, numRuns: number) =>
  fc.sample(arbitrary, { seed: SEED, numRuns });

/** The value with one place in it replaced, removed, misspelt or repeated. */
function mutationsOf(value: unknown): fc.Arbitrary<unknown> {
  const here = fc.constantFrom<unknown>(...ODD_VALUES);
  if (typeof value === 'string') return fc.oneof(here, slipsOf(value));
  if (Array.isArray(value) && value.length > 0) {
    const inside = mutationsOf(value[0]).map((item) => [item, ...value.slice(1)]);
    return fc.oneof(here, fc.constant([...value, value[0]]), { arbitrary: inside, weight: 4 });
  }
  if (!isObject(value) || Object.keys(value).length === 0) return here;
  const inside = fc.constantFrom(...Object.keys(value)).chain((key) => {
    const { [key]: field, ...rest } = value;
    return fc.oneof(
      fc.constant(rest),
      slipsOf(key).map((slip) => ({ ...rest, [slip]: field })),
      { arbitrary: mutationsOf(field).map((changed) => ({ ...rest, [key]: changed })), weight: 6 },
    );
  });
  return fc.oneof(here, { arbitrary: inside, weight: 12 });
}

function slipsOf(text: string) {
  return fc
    .tuple(fc.nat(text.length), fc.nat(1), fc.constantFrom('', ...'09aZ-_.:/ @%='))
    .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
}

describe('the validator agrees with a real API server', () => {
  let plane: ControlPlane;
  beforeAll(async () => {
    plane = await borrowControlPlane();
    await plane.admin.installCrds([EVERY_KEYWORD_CRD]);
  });
  afterAll(() => plane.stop());

  async function refusal(request: Promise<unknown>) {
    try {
      await request;
      return null;
    } catch (error) {
      const { message } = error as Error;
      // A field of the wrong type can make the server fail in its own way.
      if (!/: (400|422|500) /.test(message)) throw error;
      return message.replace(/^.*?"message":/, '').slice(0, 250);
    }
  }

  async function applyOnServer(path: string, object: Manifest) {
    const headers = { Authorization: 'Bearer admin-token', 'Content-Type': 'application/apply-patch+yaml' };
    const request = https.request(plane.cluster.server + path, {
      method: 'PATCH',
      ca: plane.authority,
      headers,
    });
    const [response] = await once(request.end(JSON.stringify(object)), 'response');
    const answer = await readText(response);
    if (response.statusCode >= 300) throw new Error(`PATCH ${path}: ${response.statusCode} ${answer}`);
  }

  /** Whether a create is refused, and whether an object that it accepts is refused by server-side apply. */
  async function compare(object: Manifest, kind: Kind) {
    const version = kind.versions.get(object.apiVersion.split('/')[1])!;
    const found = manifestErrors(object, kind, version).filter((each) => covers(each, RELEASE));
    const ours = found.some(({ problem }) => problem !== 'null') ? 'refused' : found[0] ? 'null' : 'valid';

    const { name, namespace } = asObject(object.metadata);
    const within = typeof namespace === 'string' && namespace ? namespace : 'default';
    const url = `/apis/${object.apiVersion}/namespaces/${encodeURIComponent(within)}/${kind.plural}`;
    const query = '?dryRun=All&fieldValidation=Strict&fieldManager=test';
    const created = await refusal(plane.admin.request('POST', url + query, object));
    const applied =
      !created && name && JSON.stringify(object).includes('null')
        ? await refusal(applyOnServer(`${url}/${name}${query}`, object))
        : null;
    const theirs = created ? 'refused' : applied ? 'null' : 'valid';
    const said = found.map(({ path, constraint }) => `${formatPath(path)} ${constraint}`);
    return {
      ours,
      theirs,
      story: `${JSON.stringify(object).slice(0, 700)}: ${said} / ${created ?? applied}`,
    };
  }

  async function expectAgreement(
    objects: Manifest[],
    kindFor: (object: Manifest) => Kind = () => gadgetKind,
  ) {
    const results = await Promise.all(objects.map((object) => compare(object, kindFor(object))));
    expect(results.filter(({ ours, theirs }) => ours !== theirs).map(({ story }) => story)).toEqual([]);
    for (const verdict of ['valid', 'refused'])
      expect(results.filter(({ theirs }) => theirs === verdict).length).toBeGreaterThan(objects.length / 10);
  }

  it('on a CRD with every keyword, none of which is left unchecked', async () => {
    const specs = Object.entries(KEYWORD_SAMPLES).flatMap(([name, [, values]]) => {
      const mutated = fc
        .constantFrom(...values)
        .chain(name in FORMAT_SAMPLES ? (text) => slipsOf(String(text)) : mutationsOf);
      return [...values, null, '', ...sample(mutated, 12)].map((value) => ({ [name]: value }));
    });
    const whole = [
      gadget(undefined),
      gadget(null),
      { ...gadget({}), extra: 'x' },
      { ...gadget({}), extra: 1 },
      { ...gadget({}), extra: null },
    ];
    await expectAgreement([...specs.map((spec) => gadget(spec)), ...whole]);
    const all = gadget(Object.assign({}, ...specs.toReversed()));
    expect(findUncheckedKeywords(all, gadgetKind, gadgetKind.versions.get('v1')!)).toEqual({});
  });

  it('on metadata', async () => {
    const owner = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'd', uid: 'u', controller: true };
    const full = {
      name: 'a.b-c',
      generateName: 'a-',
      labels: { 'example.com/a_b': 'V.1', empty: '' },
      annotations: { 'Example.com/Note': 'any text' },
      finalizers: ['example.com/a'],
      ownerReferences: [owner],
    };
    const edges = [
      ...[63, 64, 100, 101].flatMap((length) => {
        const long = 'a'.repeat(length);
        return [{ name: long }, { labels: { [long]: '' } }, { labels: { a: long } }];
      }),
      ...[131_071, 131_072].map((length) => ({ annotations: { a: 'é'.repeat(length) } })),
      ...['labels', 'annotations', 'finalizers', 'ownerReferences', 'creationTimestamp', 'namespace'].map(
        (field) => ({ [field]: null }),
      ),
      { labels: { a: null }, annotations: { a: null } },
      { labels: { a: 1 } },
      { annotations: { a: true } },
      { name: undefined },
      { name: undefined, generateName: 'a-' },
      { name: undefined, generateName: 'a.' },
      { namespace: 'default' },
      { namespace: 1 },
      { creationTimestamp: 'today' },
      { clusterName: 'a' },
      { finalizers: ['orphan', 'foregroundDeletion'] },
      { finalizers: ['plain'] },
      { ownerReferences: [owner, { ...owner, uid: 'other' }] },
    ].map((edge) => ({ name: 'g', ...edge }));
    await expectAgreement(
      [full, ...edges, ...sample(mutationsOf(full), 250)].map((metadata) => gadget({}, metadata)),
    );
  });

  it('on the name of a namespace', async () => {
    for (const name of ['a-b', 'a.b', 'A', 'a'.repeat(64), ...sample(slipsOf('team-a'), 15)]) {
      const refused = await refusal(
        plane.admin.request('POST', '/api/v1/namespaces?dryRun=All', { metadata: { name } }),
      );
      const found = manifestErrors(
        gadget({}, { name: 'g', namespace: name }),
        gadgetKind,
        gadgetKind.versions.get('v1')!,
      );
      expect([name, found.length > 0]).toEqual([name, refused !== null]);
    }
  });

  it.skipIf(!hasReferenceData)("on upstream's CRDs", async () => {
    const originals = [
      resourceGroup(),
      storageAccount('files', {
        tags: { a: 'b' },
        networkAcls: { defaultAction: 'Deny', ipRules: [{ value: '1.2.3.4' }] },
      }),
      managedCluster('v1api20240901', {
        dnsPrefix: 'aks',
        agentPoolProfiles: [{ name: 'pool', count: 1, osDiskSizeGB: 30 }],
      }),
      ...conformanceCases()
        .filter(({ to, rejected }) => to === RELEASE && !rejected)
        .slice(0, 3)
        .map(({ manifest }) => manifest),
    ];
    // No webhook runs here, and a version is validated before it is converted.
    const crds = realCrds(RELEASE, originals).map((crd) => withVersionsOf(originals, crd));
    await plane.admin.installCrds(crds);
    const objects = originals.flatMap((object) =>
      [object.spec, null, ...sample(mutationsOf(object.spec), 40)].map(
        (spec) => ({ ...object, spec }) as Manifest,
      ),
    );
    await expectAgreement(objects, ({ apiVersion, kind }) => kindOf(`${apiVersion.split('.')[0]}/${kind}`));
  });
});
