import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { catalogue, PASSWORD } from '../../test/support/fixtures';
import { maskObject } from './mask-object';

function mask(object: Record<string, unknown>, group = 'compute', kind = 'VirtualMachineScaleSet') {
  return maskObject(object, catalogue.kind({ group: `${group}.azure.com`, kind })!.secretFields());
}

function nest(path: string, value: unknown): Record<string, unknown> {
  const segments = path
    .replaceAll('[]', '.[]')
    .replace(/\["(.*?)"\]/g, '.$1')
    .split('.');
  return segments.reduceRight<unknown>(
    (inner, key) => (key === '[]' ? [inner] : { [key]: inner }),
    value,
  ) as Record<string, unknown>;
}

function shapeOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value === null ? null : typeof value;
  return Array.isArray(value)
    ? value.map(shapeOf)
    : // A field that is null is absent to the API server, and its key may be a misplaced secret.
      Object.entries(value).map(([key, child]) => (child === null ? null : [key, shapeOf(child)]));
}

const PROTECTED = 'spec.virtualMachineProfile.extensionProfile.extensions[].protectedSettings';

describe('maskObject', () => {
  it('masks a plain value in every field that any release or note makes a Secret reference', () => {
    const fields = catalogue.kinds.flatMap((kind) =>
      [...kind.secretFields().keys()].map((path) => ({ kind, path })),
    );
    expect(fields.map(({ path }) => path)).toEqual(
      expect.arrayContaining([
        'spec.aadProfile.serverAppSecret',
        'spec.properties.aks.properties.sslConfiguration.cert',
        PROTECTED,
      ]),
    );
    const leaks = fields.filter(({ kind, path }) =>
      JSON.stringify(maskObject(nest(path, PASSWORD), kind.secretFields())).includes(PASSWORD),
    );
    expect(leaks.map(({ path }) => path)).toEqual([]);
  });

  it.each([
    'spec.volumes[].azureFile.storageAccountKey',
    'spec.siteConfig.connectionStrings[].connectionString',
    'spec.siteConfig.appSettings[].value',
    'spec.osProfile.customData',
    'spec.redisConfiguration.aof-storage-connection-string-0',
    'spec.template.containers[].env[].value',
    'spec.settings.commandToExecute',
    'spec.actionGroups.customWebhookPayload',
    'spec.Request.RequestBody',
    'spec.customRules[].matchConditions[].matchValues[]',
    'spec.tags.DB_PWD',
    'spec.windowsProfile.$propertyBag.Anything',
    'spec.resources[].spec.windowsProfile.adminPassword',
    `${PROTECTED}.anything.deep[]`,
    `${PROTECTED}.users[].name`,
    `${PROTECTED}.key`,
  ])('masks %s', (path) => {
    expect(mask(nest(path, PASSWORD))).toEqual(nest(path, '<masked>'));
  });

  it.each([
    'serviceoperator.azure.com/poller-resume-token',
    'serviceoperator.azure.com/bi-poller-resume-token',
    'kapp.k14s.io/original',
  ])('masks the annotation %s', (key) => {
    expect(mask({ metadata: { annotations: { [key]: PASSWORD } } })).toEqual({
      metadata: { annotations: { [key]: '<masked>' } },
    });
  });

  it("masks a value that Azure's error quotes", () => {
    const status = { conditions: [{ message: `'${PASSWORD}' is too weak` }] };
    expect(mask({ status, spec: { adminPassword: PASSWORD } }).status).toEqual({
      conditions: [{ message: "'<masked>' is too weak" }],
    });
  });

  it.each([
    ['spec.virtualMachineProfile.osProfile.adminPassword', { name: 'vm', key: 'password' }],
    [PROTECTED, { name: 'settings' }],
    ['spec.principalIdFromConfig', { name: 'identity', key: 'principalId' }],
    ['spec.operatorSpec.secrets.key1', { name: 'out', key: 'first' }],
    ['spec.siteConfig.appSettings[].name', 'SEARCH_KEY'],
    ['spec.networkAcls.ipRules[].value', '192.0.2.0/24'],
    ['spec.encryption.keyName', 'disk'],
    ['spec.disablePasswordAuthentication', true],
  ])('leaves %s readable', (path, value) => {
    expect(mask(nest(path, value))).toEqual(nest(path, value));
  });

  it.each([
    ['in a URL', { httpProxy: `http://user:${PASSWORD}@proxy:3128` }, undefined],
    ['of an earlier spec', {}, { adminPassword: PASSWORD }],
  ])('masks a password %s where a condition quotes it', (_, spec, earlierSpec) => {
    const status = { conditions: [{ message: `login '${PASSWORD}' at the proxy failed` }] };
    expect(maskObject({ spec, status }, new Map(), earlierSpec).status).toEqual({
      conditions: [{ message: "login '<masked>' at the proxy failed" }],
    });
  });

  it.each([
    ['begins with the earlier one', `earlier-${PASSWORD}`, `earlier-${PASSWORD}`],
    ['is escaped as in JSON', `a"b\\${PASSWORD}`, `a\\"b\\\\${PASSWORD}`],
    ['is escaped as Go writes JSON', `a"<&${PASSWORD}`, `a\\"\\u003c\\u0026${PASSWORD}`],
    [
      'is escaped as .NET writes JSON',
      `"+\\ä😀${PASSWORD}`,
      `\\u0022\\u002B\\\\\\u00E4\\uD83D\\uDE00${PASSWORD}`,
    ],
    ['has its slash escaped', `a/${PASSWORD}`, `a\\/${PASSWORD}`],
    ['itself looks like an escape', `\\u0041\\/${PASSWORD}`, `\\u0041\\/${PASSWORD}`],
  ])('masks all of a quoted password that %s', (_, adminPassword, echo) => {
    const status = { conditions: [{ message: `'${echo}' is too weak` }] };
    const masked = maskObject({ spec: { adminPassword }, status }, new Map(), { adminPassword: 'earlier' });
    expect(masked.status).toEqual({ conditions: [{ message: "'<masked>' is too weak" }] });
  });

  const AWKWARD = `earlier ä+@/?>~${PASSWORD}`;
  const encoded = (text: string, encoding: BufferEncoding = 'base64') => Buffer.from(text).toString(encoding);
  const messageOf = (message: string) =>
    maskObject({ spec: { adminPassword: AWKWARD }, status: { message } }, new Map(), {
      adminPassword: 'earlier',
    }).status;

  it.each([
    ['with percent signs', encodeURIComponent(AWKWARD)],
    ['with small hex digits', encodeURIComponent(AWKWARD).replace(/%../g, (code) => code.toLowerCase())],
    ['as in a path', encodeURI(AWKWARD)],
    ['as in a form', new URLSearchParams({ got: AWKWARD }).toString()],
    ['both plainly and with percent signs', `${AWKWARD} or ${encodeURI(AWKWARD)}`],
    ['as escaped JSON with percent signs', encodeURIComponent(AWKWARD.replace('>', '\\u003e'))],
    ['in base64', encoded(AWKWARD)],
    ['as escaped JSON in base64', encoded(AWKWARD.replace('>', '\\u003e'))],
    ['in wrapped base64', encoded(AWKWARD).replace(/.{20}/g, '$&\r\n')],
    ['in base64 for URLs', encoded(AWKWARD, 'base64url')],
    ['in base64 with percent signs', encodeURIComponent(encoded(AWKWARD))],
    ['in base64 at the end of a path', `/login/${encoded(AWKWARD)}`],
    ...['a:', 'ab:', 'abc:'].map((user) => [`in base64 after ${user}`, encoded(user + AWKWARD)]),
  ])('masks the whole of a message that quotes a password %s', (_, echo) => {
    expect(messageOf(`100% sure & certain: '${echo}' is too weak`)).toEqual({ message: '<masked>' });
  });

  it('keeps a message whose encoded parts are no secret, and one that quotes a password plainly', () => {
    const harmless = `100% of my%20group, %E0%A4 and ${encoded('an ordinary value')}`;
    expect(messageOf(harmless)).toEqual({ message: harmless });
    expect(messageOf(`${harmless} ${AWKWARD}`)).toEqual({ message: `${harmless} <masked>` });
  });

  it('masks the decoded password of a URL where a condition quotes it', () => {
    const spec = { url: `postgres://user:a%40${PASSWORD}@db.example/main` };
    expect(mask({ spec, status: { message: `a@${PASSWORD} failed` } }).status).toEqual({
      message: '<masked> failed',
    });
  });

  it('leaves a masked object as it is', () => {
    const once = mask({ spec: { adminPassword: PASSWORD }, status: { message: `${PASSWORD} is too weak` } });
    expect(mask(once)).toEqual(once);
  });

  it('masks a secret that is part of a key', () => {
    expect(mask({ spec: { [`password:${PASSWORD}`]: null } })).toEqual({
      spec: { 'password:<masked>': null },
    });
  });

  it('keeps the presence and type of every field', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.constantFrom('password', 'plain', 'key'), (value, key) => {
        const object = { spec: { [key]: value } };
        expect(shapeOf(mask(object))).toEqual(shapeOf(object));
      }),
    );
  });
});

it('keeps a key named __proto__ as a field, and masks below it', () => {
  const object = JSON.parse('{"spec":{"__proto__":{"password":"hunter22"}}}');
  expect(JSON.stringify(maskObject(object, new Map()))).toBe(
    '{"spec":{"__proto__":{"password":"<masked>"}}}',
  );
});
