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

it('has no sign-in of its own', async () => {
  expect((await ask([], [], '/auth/sign-in')).response.status).toBe(404);
});
