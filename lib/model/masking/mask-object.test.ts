import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { kindOf } from '../../../test/support/crds';
import { catalogue, PASSWORD, SUBSCRIPTION } from '../../../test/support/fixtures';
import { namedChildren, type Schema } from '../schema';
import { formatPath, parsePattern } from '../util/field-path';
import { maskObject, maskPath } from './mask-object';

const AKS = 'containerservice/ManagedCluster';
const EXTENSION = 'kubernetesconfiguration/Extension';
const DATABASE = 'dbforpostgresql/FlexibleServer';
const STORAGE_KEY = Buffer.from(Array.from({ length: 64 }, (_, index) => (index * 97 + 13) % 256)).toString(
  'base64',
);

function mask(object: Record<string, unknown>, type: string | null = AKS) {
  return maskObject(object, type === null ? undefined : kindOf(type));
}

function nest(path: string, value: unknown) {
  return parsePattern(path).reduceRight<unknown>(
    (inner, key) => (key === '[]' ? [inner] : { [key]: inner }),
    value,
  ) as Record<string, unknown>;
}

function shapeOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value === null ? null : typeof value;
  return Array.isArray(value)
    ? value.map(shapeOf)
    : // A field that is null is absent to the API server, and its key may be a misplaced secret.
      Object.values(value).flatMap((child) => (child === null ? [] : [shapeOf(child)]));
}

describe('maskObject', () => {
  it('masks a plain value in every field that any release or note makes a Secret reference', () => {
    const fields = catalogue.kinds.flatMap((kind) =>
      [...kind.secretFields().keys()].map((path) => ({ kind, path })),
    );
    expect(fields.map(({ path }) => path)).toContain('spec.aadProfile.serverAppSecret');
    const leaks = fields.filter(({ kind, path }) =>
      JSON.stringify(maskObject(nest(path, 'hunter'), kind)).includes('hunter'),
    );
    expect(leaks.map(({ path }) => path)).toEqual([]);
  });

  it.each([
    [EXTENSION, 'spec.configurationSettings.psk'],
    [EXTENSION, 'spec.configurationSettings.name'],
    [EXTENSION, 'spec.configurationSettings.location'],
    ['compute/VirtualMachinesExtension', 'spec.settings.owner.name'],
    ['compute/VirtualMachinesExtension', 'spec.settings.keyReference.name'],
    ['insights/Webtest', 'spec.Configuration.WebTest'],
    ['insights/Webtest', 'spec.Request.Headers[].key'],
    ['web/Site', 'spec.siteConfig.appSettings[].value'],
    ['apimanagement/NamedValue', 'spec.value'],
    ['apimanagement/NamedValue', 'spec.displayName'],
    [AKS, 'spec.operatorSpec.secretExpressions[].value'],
    [AKS, 'spec.windowsProfile.$propertyBag.Name'],
    [AKS, 'spec.servicePrincipalProfile.clientId'],
    [AKS, 'spec.unheardOf.name'],
    [AKS, 'spec.sku'],
    [AKS, 'spec.location.name'],
    [AKS, 'metadata.labels.team'],
    [AKS, 'metadata.annotations.note'],
    [AKS, 'status.conditions[].message'],
    [AKS, 'data.name'],
    [null, 'spec.properties.name'],
  ])('in a %s, masks even a plain word or a number at %s', (type, path) => {
    expect(mask(nest(path, 'hunter'), type)).toEqual(nest(path, '<masked>'));
    expect(mask(nest(path, 123456), type)).toEqual(nest(path, 0));
  });

  it.each([
    [AKS, 'spec.windowsProfile.adminPassword', { name: 'vm', key: 'password' }],
    [AKS, 'spec.operatorSpec.secrets.adminCredentials', { name: 'out', key: 'first' }],
    [AKS, 'spec.owner', { armId: `${SUBSCRIPTION}/resourceGroups/My_Group(1)` }],
    [AKS, 'spec.azureName', '${NAME:=a}-x9Kq2LmP0zR7tYw4B'],
    [AKS, 'spec.location', 'West Europe'],
    [AKS, 'spec.sku', { name: 'Base', tier: 'Premum' }],
    [AKS, 'spec.kubernetesVersion', '${VERSION:=1.30}'],
    [AKS, 'spec.networkProfile', { podCidr: '10.0.0.0/16', serviceCidrs: ['fd00::/108'] }],
    [
      AKS,
      'spec.agentPoolProfiles[]',
      { name: 'system', count: 3, vmSize: 'Standard_D4s_v5', mode: 'System' },
    ],
    [AKS, 'spec.windowsProfile.adminPassword', '${PASSWORD}'],
    [EXTENSION, 'spec.configurationProtectedSettings', { name: 'settings' }],
    ['web/Site', 'spec.siteConfig.appSettings[].name', 'SEARCH_KEY'],
    ['storage/StorageAccount', 'spec.networkAcls.ipRules[].value', '192.0.2.0/24'],
    [null, 'spec', { azureName: 'a', location: 'b', owner: { name: 'c' }, tags: { team: 'd' } }],
    [null, 'spec.network.subnetReference', { group: 'network.azure.com', kind: 'Subnet', name: 'a' }],
  ])('in a %s, shows %s', (type, path, value) => {
    expect(mask(nest(path, value), type)).toEqual(nest(path, value));
  });

  it.each([
    ['spec.location', `a;key=${PASSWORD}`, '<masked>'],
    ['spec.dnsPrefix', STORAGE_KEY, '<masked>'],
    ['spec.windowsProfile.adminPassword', `\${PASSWORD:=${PASSWORD}}`, '${<masked>}'],
    ['spec.azureMonitorProfile', `{{ "${PASSWORD}" }}`, '${<masked>}'],
  ])('masks %s where it is %s', (path, value, masked) => {
    expect(mask(nest(path, value))).toEqual(nest(path, masked));
  });

  it.each([
    ['https://git.example', 'https://git.example'],
    [`https://git.example:8443/${PASSWORD}`, 'https://git.example:8443/<masked>'],
    [`https://git.example?${PASSWORD}`, '<masked>'],
    [`https://user:123/${PASSWORD}@git.example`, '<masked>'],
  ])('keeps no more than the host of %s', (url, masked) => {
    const path = 'spec.gitRepository.url';
    expect(mask(nest(path, url), 'kubernetesconfiguration/FluxConfiguration')).toEqual(nest(path, masked));
  });

  it('shows only the labels and annotations in which a tool keeps a name', () => {
    const safe = { 'helm.sh/resource-policy': 'keep', 'argocd.argoproj.io/sync-options': 'Prune=false' };
    const annotations = { ...safe, 'serviceoperator.azure.com/poller-resume-token': 'a' };
    expect(mask({ metadata: { annotations } }).metadata).toEqual({
      annotations: { ...safe, 'serviceoperator.azure.com/poller-resume-token': '<masked>' },
    });
  });

  it.each([
    ...['masterkey', 'dbpass', 'psk', 'DB_PWD', 'apiToken'].map((key) => [key, 'hunter']),
    ...['db_pass_prod', 'pwd_admin', 'sharedKeyValue', 'ADMINPW', 'SASForLogs'].map((key) => [key, 'hunter']),
    ...[
      'eyJhbGciOiJI',
      'db_pass_prod=abc',
      'ghp_abc',
      STORAGE_KEY,
      'aHVudGVyMjIgYW5kIG1vcmU=',
      '0123456789abcdef0123456789abcdef',
      'x9Kq2LmP0zR7tYw4B',
      'Endpoint=sb://bus.example/;Key1=abc',
      'git.example/repo?abc',
      'https://user:abc@git.example',
    ].map((value) => ['note', value]),
  ])('masks the tag %s: %s', (key, value) => {
    expect(mask({ spec: { tags: { [key]: value } } })).toEqual({ spec: { tags: { [key]: '<masked>' } } });
  });

  it('masks every tag that the first release masked, and a secret-like word anywhere in a key', () => {
    const oneOf = (words: string) => fc.constantFrom(...words.split(/\s+/));
    const secret =
      oneOf(`password passwd passphrase secret token credential connection-string connstr private-key
      accesskey account-key apikey key keys pwd pass pw sas pat sig signature auth authorization cert certificate
      pfx pem dsn salt`);
    const payload = oneOf(`custom-data user-data serialized-data protected-settings app-settings
      app-settings-overrides environment-variables substitute property-bag command command-line command-to-execute
      script-data script-arguments header-value match-values request-body secure-value service-uri webhook-payload
      webhook-properties webhook-url callback-uri endpoint-url trigger-url`);
    const others = fc.array(oneOf('db prod admin primary b64 value old'), { maxLength: 2 });
    const words = fc.oneof(
      fc.tuple(others, secret, others),
      fc.tuple(others, payload),
      fc.tuple(oneOf('value args script content headers')),
    );
    const spelling = fc.constantFrom<(key: string) => string>(
      (key) => key,
      (key) => key.replaceAll('-', '.'),
      (key) => key.replaceAll('-', '_').toUpperCase(),
      (key) => key.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
    );
    fc.assert(
      fc.property(words, spelling, (parts, spell) => {
        const key = spell(parts.flat().join('-'));
        const tags = { [key]: 'hunter', note: `${key}=hunter` };
        expect(JSON.stringify(mask({ spec: { tags } }))).not.toContain('hunter');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('shows other tags', () => {
    const tags = {
      team: 'payments',
      env: 'prod',
      'cost-center': '4711',
      'keyvault-name': 'kv-prod',
      keyVault: 'kv-prod',
      passenger: 'rail',
      role: 'cert-manager:leaderelection',
      owner: 'team@example.com',
      purpose: 'Is this still needed? Ask in #platform',
      costCenter: 'CustomerPlatform2024',
      secretName: 'db',
      runbook: 'https://wiki.example/db',
      parent: `${SUBSCRIPTION}/resourceGroups/rg`,
    };
    expect(mask({ spec: { tags } })).toEqual({ spec: { tags } });
  });

  it.each([
    [{ [`password:${PASSWORD}`]: null }, 'password:<masked>'],
    [{ [`customData:${PASSWORD}`]: null }, 'customData:<masked>'],
    [{ dbpass: 'a', [PASSWORD]: null }, '<masked>'],
    [{ 'location:westeurope': null }, 'location:westeurope'],
  ])('masks what a slip in YAML made a key of in %j', (spec, key) => {
    expect(Object.keys(mask({ spec }).spec as object).at(-1)).toBe(key);
    expect(maskPath(['spec', Object.keys(spec).at(-1)!], { spec }, kindOf(AKS))).toEqual(['spec', key]);
  });

  it("never masks a schema's field name", () => {
    const object = { spec: { location: null, administratorLoginPassword: { name: null, key: 'password' } } };
    expect(mask(object, DATABASE)).toEqual(object);
    for (const path of ['spec.location', 'spec.administratorLoginPassword.name'])
      expect(formatPath(maskPath(parsePattern(path), object, kindOf(DATABASE)))).toBe(path);
  });

  it('keeps the presence and type of every field, and changes nothing the second time', () => {
    const paths = ['spec', 'spec.location', 'spec.tags', 'spec.tags.a', 'spec.other', 'metadata.labels'];
    const text = fc.string({ unit: fc.constantFrom(...'aZ9 :/@?=;${}.', 'https://', 'key') });
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), text), fc.constantFrom(...paths), (value, path) => {
        const masked = mask(nest(path, value));
        expect(shapeOf(masked)).toEqual(shapeOf(nest(path, value)));
        expect(mask(masked)).toEqual(masked);
      }),
      { seed: 13, numRuns: 2000 },
    );
  });

  it('keeps a key named __proto__ as a field, and masks below it', () => {
    const object = JSON.parse('{"spec":{"__proto__":{"a":"hunter22"}}}');
    expect(JSON.stringify(mask(object))).toBe('{"spec":{"__proto__":{"a":"<masked>"}}}');
  });

  // The choice of a replacement, and the plan's later steps, are worked out from the masked document.
  it('shows every string whose limits differ from one version or release to another', () => {
    const hidden = catalogue.kinds.flatMap((kind) => {
      const limits = new Map<string, Set<string>>();
      const visit = (schema: Schema, path: string[]): void => {
        const { type, enum: allowed, pattern, minLength, maxLength } = schema;
        const seen = limits.get(formatPath(path)) ?? new Set();
        if (type === 'string')
          limits.set(formatPath(path), seen.add(JSON.stringify([allowed, pattern, minLength, maxLength])));
        for (const [name, child] of namedChildren(schema)) visit(child, [...path, name]);
      };
      for (const { name, specHistory } of kind.versions.values())
        if (!name.endsWith('storage')) for (const [, spec] of specHistory()) visit(spec, ['spec']);
      const isShown = (path: string) =>
        ['plain', 'https://a.example'].some(
          (value) => !JSON.stringify(maskObject(nest(path, value), kind)).includes('<masked>'),
        );
      return [...limits].flatMap(([path, { size }]) =>
        size > 1 && !isShown(path) ? `${kind.kind} ${path}` : [],
      );
    });
    expect(hidden).toEqual([]);
  });
});
