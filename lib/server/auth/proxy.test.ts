import { expect, it, vi } from 'vitest';
import { scratchFile } from '../../../test/support/scratch';
import { behind, settingsFrom } from '../../../test/support/sign-in';
import { openGate } from '.';

type Header = [string, string];

const SECRET = 'a-secret-shared-with-the-proxy';
const secret = (value = SECRET): Header => ['X-Aso-Ready-Secret', value];
const user = (value = 'viewer'): Header => ['X-Forwarded-User', value];
const groups = (value: string): Header => ['X-Forwarded-Groups', value];

async function ask(headers: Header[], flags: string[] = [], path = '/') {
  const log = vi.fn();
  const settings = await settingsFrom([
    '--auth',
    'proxy',
    '--proxy-secret-file',
    scratchFile(`${SECRET}\n`),
    ...flags,
  ]);
  const response = await behind(
    openGate(settings!, log),
    new Request(`http://localhost${path}`, { headers }),
  );
  return { response, log };
}

it.each<[Header[], string[], string, string[]]>([
  [[user()], [], 'viewer', []],
  [[user(), groups('a, b,,a, system:masters'), groups('c')], [], 'viewer', ['a', 'b', 'c']],
  [
    [user(), groups('a,system:masters')],
    ['--user-prefix', 'u:', '--groups-prefix', 'g:'],
    'u:viewer',
    ['g:a'],
  ],
  [[user(), groups(':masters')], ['--groups-prefix', 'system'], 'viewer', []],
  [[user(), groups(Buffer.from('équipe').toString('latin1'))], [], 'viewer', ['équipe']],
  [[user(), ['X-Email', 'other']], ['--proxy-user-header', 'X-Email'], 'other', []],
])('believes %j beside the secret, given %j', async (headers, flags, name, groups) => {
  const { response } = await ask([secret(), ...headers], flags);
  expect(await response.json()).toEqual({ name, groups, hasGroupOverage: false, expiresAt: null });
});

it.each<[string, Header[]]>([
  ['no-secret', [user()]],
  ['wrong-secret', [user(), secret('')]],
  ['wrong-secret', [user(), secret(SECRET.slice(0, -1))]],
  ['wrong-secret', [user(), secret('guess'), secret()]],
  ['no-user', [secret(), groups('a')]],
  ['several-users', [secret(), user('admin'), user()]],
  ['several-users', [secret(), user(''), user()]],
  ['unusable-name', [secret(), user('system:admin')]],
])('refuses with %s: %j', async (reason, headers) => {
  const { response, log } = await ask(headers);
  expect([response.status, log.mock.calls]).toEqual([401, [['identity-refused', { reason }]]]);
});

it('believes an object id only in the header that was named, and only one', async () => {
  const id = '0f8fad5b-d9cb-469f-a165-70867728950e';
  const [oid, flags]: [Header, string[]] = [
    ['X-Forwarded-Oid', id],
    ['--proxy-oid-header', 'X-Forwarded-Oid'],
  ];
  const viewerOf = async (headers: Header[], given: string[]) =>
    (await ask([secret(), ...headers], given)).response.json();
  expect(await viewerOf([user(), oid], [])).not.toHaveProperty('oid');
  expect(await viewerOf([user(), oid], flags)).toMatchObject({ name: 'viewer', oid: id });
  expect(await viewerOf([oid], flags)).toMatchObject({ name: id, oid: id });
  const { log } = await ask([secret(), user(), oid, oid], flags);
  expect(log.mock.calls).toEqual([['identity-refused', { reason: 'unusable-oid' }]]);
});

it('has no sign-in of its own', async () => {
  expect((await ask([], [], '/auth/sign-in')).response.status).toBe(404);
});
