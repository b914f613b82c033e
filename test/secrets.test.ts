import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { ROUTES } from '../lib/server/api';
import { command } from './support/command';
import { applied, inGroup, managedCluster, manifest, windowsProfile } from './support/fixtures';
import { PLANTED, plantedObjects } from './support/planting';
import { scratchFile, scratchFolder } from './support/scratch';
import { startServe } from './support/serve';
import { instance, template } from './support/template-operator';

const queue = (spec: object) =>
  manifest('servicebus/v1beta20210101preview/NamespacesQueue', 'jobs', {
    location: 'a',
    owner: { name: 'bus' },
    ...spec,
  });

/** Each has a finding, and most have something for `fix` to change right beside the secret. */
const HOLDERS: ((secret: string) => object)[] = [
  (secret) => managedCluster('v1beta20210501', windowsProfile(secret)),
  (secret) =>
    applied(managedCluster('v1beta20210501', { servicePrincipalProfile: { clientId: 'a', secret } })),
  (secret) => managedCluster('v1api20231001', { aadProfile: { serverAppSecret: secret } }),
  (secret) => queue({ tags: { dbPassword: secret } }),
  (secret) => queue({ tags: { link: `https://user:${encodeURIComponent(secret)}@git.example/a` } }),
  (secret) => queue({ note: secret }),
  (secret) => manifest('shop/v20270101/Cart', 'cart', { name: secret, settings: { location: secret } }),
  (secret) => queue({ apiKey: `line\n${secret}\n` }),
  (secret) =>
    inGroup('web/v1beta20220301/Site', 'app', {
      siteConfig: { appSettings: [{ name: 'A', value: secret }] },
    }),
  (secret) => ({ apiVersion: 'v1', kind: 'Secret', stringData: { note: secret } }),
  (secret) => ({
    patches: [
      {
        target: { kind: 'ManagedCluster' },
        patch: dump([{ op: 'add', path: '/spec/windowsProfile/adminPassword', value: secret }]),
      },
    ],
  }),
];

/** Anything in these may be secret, however innocent its key. */
const TEMPLATE_HOLDERS: ((secret: string) => object)[] = [
  (secret) =>
    template(`kind: Secret\nnote: ${secret}\nmore: {{ .parameters.x | default ${JSON.stringify(secret)} }}`),
  (secret) => template(`{{ (fromJson ${JSON.stringify(secret)}).x }} {{/* ${secret} */}}`),
  (secret) => template(`{{ if ${secret}`),
  (secret) => template(`note: ${secret}\n---\n${dump(queue({ tags: { dbPassword: secret } }))}`),
  (secret) => template('', { helm: { valuesTemplate: `note: ${secret} {{ .parameters.x }}` } }),
  (secret) =>
    template('{{ .parameters.a.x }}', { parameters: [{ name: 'a', value: { [secret]: [secret] } }] }),
  (secret) => template('', { goTemplate: secret, parameters: [secret, { name: 'a', [secret]: null }] }),
  (secret) =>
    applied(instance([], { parameters: [{ name: 'a', value: JSON.stringify({ [secret]: secret }) }] })),
  (secret) =>
    instance([], { parameters: [{ name: 'a', valueFrom: { defaultValue: secret }, defaultValue: secret }] }),
  (secret) => ({
    ...instance(),
    status: {
      resolvedParameters: [{ name: 'a', value: secret, fallbackReason: secret }],
      conditions: [{ type: 'Rendered', status: 'False', message: secret }],
      outputs: { a: secret },
    },
  }),
];

const LAYOUTS: ((objects: object[], secret: string) => string)[] = [
  (objects) => objects.map((object) => dump(object)).join('---\n'),
  (objects, secret) =>
    objects
      .map(
        (object) => `# ${JSON.stringify(secret)}\n${dump(object, { sortKeys: (a, b) => (a < b ? 1 : -1) })}`,
      )
      .join('---\n'),
  (objects) => objects.map((object) => dump(object, { flowLevel: 1 })).join('---\n'),
  (objects) => JSON.stringify({ kind: 'List', items: objects }),
  (objects) => JSON.stringify(objects, null, 1),
  (objects, secret) =>
    dump({
      kind: 'Box',
      note: secret,
      text: objects.map((object) => dump(object)).join('---\n'),
      more: secret,
    }),
  (objects) => objects.map((object) => `{{- if .Values.on }}\n${dump(object)}{{- end }}\n`).join('---\n'),
  (objects) => `${objects.map((object) => dump(object)).join('---\n')}\t: broken`,
];

const FORMATS = ['table', 'json', 'markdown', 'csv', 'sarif', 'junit', 'html'];
const COMMANDS = [
  ...FORMATS.map((format) => ['check', '-o', format]),
  ['plan'],
  ['plan', '-o', 'json'],
  ['inventory', '-o', 'json'],
  ['snapshot'],
  ['fix'],
  ['fix', '--write'],
];

describe('a planted secret', () => {
  it.each([
    ["ASO's objects", HOLDERS, 10],
    ['Templates and instances', TEMPLATE_HOLDERS, 0],
  ])('in %s shows in no output format, snapshot or diff of fix', async (_, everyHolder, leastDiffs) => {
    let diffs = 0;
    const affix = fc.string({ unit: fc.constantFrom(...'aZ9 #:"\'{}[],$&*!é'), maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(
        fc.tuple(affix, fc.stringMatching(/^Zq[a-f0-9]{10}$/), affix),
        fc.array(fc.constantFrom(...everyHolder), { minLength: 1, maxLength: 4 }),
        fc.constantFrom(...LAYOUTS),
        async (parts, holders, layout) => {
          const secret = parts.join('');
          const folder = scratchFolder({
            'a.yaml': layout(
              holders.map((holder) => holder(secret)),
              secret,
            ),
          });
          for (const args of COMMANDS) {
            const { code, stdout, stderr } = await command([...args, folder]);
            expect(code, stderr).not.toBe(1);
            expect(stdout + stderr, args.join(' ')).not.toContain(parts[1]);
            if (stdout.startsWith('--- a/')) diffs += 1;
          }
        },
      ),
      { seed: 20, numRuns: 25 },
    );
    expect(diffs).toBeGreaterThan(leastDiffs);
  });
});

describe("what is planted in every string, map and free-form field of the catalogue's schemas", () => {
  const objects = plantedObjects(13);
  const text = objects.map((object) => dump(object, { noRefs: true })).join('---\n');
  const leaksIn = (output: string) => [
    ...new Set(
      output
        .split(PLANTED)
        .slice(0, -1)
        .map((before) => before.slice(-40)),
    ),
  ];

  it('shows in no plan, snapshot or diff of fix', async () => {
    expect(text.split(PLANTED).length).toBeGreaterThan(10_000);
    const folder = scratchFolder({ 'a.yaml': text });
    for (const args of [['snapshot'], ['plan'], ['fix']]) {
      const { code, stdout, stderr } = await command([...args, folder]);
      expect([code === 1, stdout === ''], stderr.slice(0, 500)).toEqual([false, false]);
      expect(leaksIn(stdout + stderr), args.join(' ')).toEqual([]);
    }
  });

  it("shows in no output format, route or log, from a manifest or a cluster's dump", async () => {
    const dumped = objects.map((object) => ({
      ...object,
      metadata: { ...object.metadata, namespace: 'dumped', uid: 'a' },
    }));
    const served = await startServe([
      scratchFile(JSON.stringify({ kind: 'List', items: [...objects, ...dumped] }), 'a.json'),
    ]);
    try {
      const { resources } = await served.get('report');
      expect(resources).toHaveLength(2 * objects.length);
      const routes = [
        ...FORMATS.map((format) => `report?output=${format}`),
        ...[...ROUTES.keys()].filter((route) => route !== 'events'),
        ...resources.map(({ id }: { id: string }) => `resources/${id}`),
      ];
      for (const route of routes) {
        const response = await served.request(route);
        if (/\?|\/./.test(route)) expect(response.status, route).toBe(200);
        expect(leaksIn(await response.text()), route).toEqual([]);
      }
      expect(leaksIn(served.log())).toEqual([]);
    } finally {
      await served.stop();
    }
  });
});
