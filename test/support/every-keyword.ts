import type { OpenApi } from './crds';

const text = { type: 'string' };
const whole = { type: 'integer' };
const object = (properties: Record<string, OpenApi>, more = {}) => ({ type: 'object', properties, ...more });
const list = (items: OpenApi, more = {}) => ({ type: 'array', items, ...more });
const EITHER = { anyOf: [whole, text], 'x-kubernetes-int-or-string': true };
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const UUID = (version: number) => `123e4567-e89b-${version}2d3-a456-426614174000`;

/** Values that fit each format, or nearly do. */
export const FORMAT_SAMPLES: Record<string, string[]> = {
  bsonobjectid: ['507f1f77bcf86cd799439011'],
  byte: ['aGk=', 'aGVsbG8h', 'aA==', 'a-_A'],
  cidr: ['10.0.0.0/8', '010.0.0.0/32', '10.0.0.0/33', 'fd00::/128', '::/129'],
  creditcard: ['4111 1111 1111 1111', '5500000000000004', '378282246310005', '6011111111111117'],
  date: ['2024-02-29', '2023-02-29', '2024-12-31'],
  'date-time': ['2024-02-29T23:59:59Z', '2024-01-01t00:00:00.5+01:00', '2024-01-01T24:00:00Z'],
  duration: ['1h30m', '1.5s', '3 days', 'P1D', 'PT5M', '0', '5', '2 years'],
  email: ['a.b@example.com', 'Ann <a@b>', 'a@b', '"a b"@c.d', 'a..b@c'],
  hexcolor: ['#fff', 'A0b1C2'],
  hostname: ['example.com', 'a-b', 'ab-c', 'my-host.example.io', 'a.b1', 'a.b', '10.0.0.1', 'bücher.de'],
  ipv4: ['10.0.0.1', '010.0.0.255', '256.0.0.1', '::ffff:1.2.3.4'],
  ipv6: ['::1', '::', '1:2:3:4:5:6:7:8', '1:2:3:4:5:6:7::', '::ffff:1.2.3.4', 'fe80::1%eth0'],
  isbn: ['0-306-40615-2', '978-0-306-40615-7'],
  isbn10: ['080442957X'],
  isbn13: ['9780306406157'],
  mac: ['00:1a:2b:3c:4d:5e', '00-1a-2b-3c-4d-5e-6f-70', '001a.2b3c.4d5e'],
  password: ['x'],
  rgbcolor: ['rgb(0, 128,255)', 'rgb(256,0,0)'],
  ssn: ['123-45-6789', '123456789'],
  'unheard-of': ['x'],
  uri: ['https://u:p@example.com:443/a%20b?c=d#e', '/path', 'urn:x', 'example.com', 'http://[::1]:80/', '*'],
  uuid: [UUID(1), UUID(1).replaceAll('-', '')],
  uuid3: [UUID(3)],
  uuid4: [UUID(4)],
  uuid5: [UUID(5)],
};

const pod = { apiVersion: 'v1', kind: 'Pod' };

/** Each field of an invented CRD, with values that fit it or nearly do. */
export const KEYWORD_SAMPLES: Record<string, [OpenApi, unknown[]]> = {
  options: [{ ...text, enum: ['a', 'b'] }, ['a', 'c']],
  word: [{ ...text, pattern: '(?i)^[a-z😀]+$', minLength: 2, maxLength: 3 }, ['Ab', '😀😀', 'abcd']],
  closed: [{ ...whole, minimum: 1, maximum: 9, multipleOf: 3 }, [0, 3, 4, 9, 12]],
  open: [
    { type: 'number', minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true },
    [0, 0.5, 1],
  ],
  tenths: [{ type: 'number', multipleOf: 0.1 }, [0.3, 0.35, 0.7, 2]],
  small: [{ ...whole, format: 'int32' }, [2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1]],
  large: [{ ...whole, format: 'int64' }, [2 ** 53, 1e19, 1e30]],
  single: [{ type: 'number', format: 'float' }, [1.5, 1e39]],
  flag: [{ type: 'boolean' }, [true]],
  port: [{ ...EITHER, pattern: '^[a-z]+$', maximum: 9 }, [8, 80, 'http', 'HTTP', 1.5, { a: 1 }]],
  bare: [{ 'x-kubernetes-int-or-string': true }, [1, 'a', [1]]],
  anything: [OPEN, [{ a: null }, [null]]],
  partly: [object({ a: whole }, OPEN), [{ a: 1, b: { c: null } }, { a: 'x' }]],
  untyped: [{ properties: { a: whole }, ...OPEN }, [{ a: 1, b: 2 }, { a: 'x' }]],
  few: [list(text, { minItems: 1, maxItems: 2 }), [['a'], ['a', 'a', 'a'], [null]]],
  holes: [list({ ...text, nullable: true }), [['a', null]]],
  filled: [list({ ...text, default: 'a' }), [['b', null]]],
  set: [
    list(text, { 'x-kubernetes-list-type': 'set' }),
    [
      ['a', 'b'],
      ['a', 'a'],
    ],
  ],
  keyed: [
    list(object({ name: text, port: { ...whole, default: 1 }, note: text }, { required: ['name'] }), {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name', 'port'],
    }),
    [
      [{ name: 'a' }, { name: 'a', port: 2, note: 'n' }],
      [{ name: 'a' }, { name: 'a', port: 1 }],
    ],
  ],
  map: [
    {
      type: 'object',
      additionalProperties: text,
      minProperties: 1,
      maxProperties: 2,
      'x-kubernetes-map-type': 'atomic',
    },
    [{ a: 'a' }, { a: null }, { a: 'a', b: 'b', c: 'c' }],
  ],
  counted: [
    object({ a: { ...text, default: 'a' }, b: text }, { maxProperties: 1 }),
    [{ a: 'x' }, { b: 'x' }],
  ],
  defaulted: [object({ a: { ...text, default: 'a' } }, { required: ['a'] }), [{}, { a: null }]],
  nullable: [object({ a: { ...text, nullable: true } }, { required: ['a'] }), [{}, { a: null }]],
  nullableChoice: [{ ...text, nullable: true, enum: ['a'] }, ['a']],
  embedded: [
    object({ spec: object({ a: text }) }, { 'x-kubernetes-embedded-resource': true }),
    [
      { ...pod, spec: { a: 'a' } },
      { ...pod, metadata: { name: 'Any_Name', labels: { a: 'b' } } },
      { ...pod, metadata: { name: 'a/b' } },
      { ...pod, metadata: { nmae: 'a' } },
    ],
  ],
  ...Object.fromEntries(
    Object.entries(FORMAT_SAMPLES).map(([format, values]) => [format, [{ ...text, format }, values]]),
  ),
};

/** A CRD of the kind Gadget, as its author would write it. */
export function gadgetCrd(spec: OpenApi, root: OpenApi = {}) {
  const openAPIV3Schema = { ...root, type: 'object', properties: { ...root.properties, spec } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'gadgets.invented.azure.com' },
    spec: {
      group: 'invented.azure.com',
      names: { kind: 'Gadget', plural: 'gadgets' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

export const EVERY_KEYWORD_CRD = gadgetCrd(
  object(Object.fromEntries(Object.entries(KEYWORD_SAMPLES).map(([name, [schema]]) => [name, schema]))),
  {
    required: ['spec'],
    properties: { metadata: object({ name: { ...text, maxLength: 100 } }), extra: text },
  },
);
