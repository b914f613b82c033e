import { expect, it } from 'vitest';
import { scratchFile } from '../../test/support/scratch';
import { settingsFrom } from '../../test/support/sign-in';
import { UserError } from '../model/util/user-error';

type Flags = Record<string, string | undefined>;

const KEY = 'k'.repeat(32);
const OIDC = {
  '--auth': 'oidc',
  '--public-url': 'https://dashboard.example/',
  '--oidc-issuer': 'https://provider.example/tenant',
  '--oidc-client-id': 'client',
  '--cookie-key-file': scratchFile(`${KEY}\r\n`),
};
const PROXY = { '--auth': 'proxy', '--proxy-secret-file': scratchFile(KEY) };

function parse(flags: Flags, ...more: string[]) {
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return settingsFrom([...given.map((pair) => pair.join('=')), ...more]);
}

it.each([{}, { '--auth': 'none', '--public-url': 'http://localhost:3000' }])(
  'has no settings for %j',
  async (flags) => {
    expect(await parse(flags)).toBeNull();
  },
);

it('fills in the defaults', async () => {
  expect(await parse(OIDC, '--auditor-group=a', '--auditor-group=b', '--user-prefix=-')).toEqual({
    mode: 'oidc',
    publicUrl: 'https://dashboard.example',
    issuer: 'https://provider.example/tenant',
    clientId: 'client',
    clientSecret: null,
    scopes: 'openid profile email',
    userClaim: 'sub',
    groupsClaim: 'groups',
    cookieKey: Buffer.from(KEY),
    sessionHours: 8,
    userPrefix: '',
    groupsPrefix: '',
    auditorGroups: ['a', 'b'],
  });
});

it('keeps the last byte of a raw key', async () => {
  const cookieKey = Buffer.concat([Buffer.alloc(31, 0xff), Buffer.from('\n')]);
  expect(await parse({ ...OIDC, '--cookie-key-file': scratchFile(cookieKey) })).toMatchObject({ cookieKey });
});

it.each<[string, string | undefined, Flags]>([
  ['--public-url', undefined, OIDC],
  ['--public-url', 'dashboard.example', OIDC],
  ['--public-url', 'http://dashboard.example', OIDC],
  ['--public-url', 'https://dashboard.example/a;b', OIDC],
  ['--public-url', 'https://dashboard.example//path', OIDC],
  ['--public-url', 'https://user:hidden@dashboard.example', OIDC],
  ['--oidc-issuer', undefined, OIDC],
  ['--oidc-issuer', 'http://provider.example', OIDC],
  ['--oidc-issuer', 'https://provider.example/.well-known/openid-configuration', OIDC],
  ['--oidc-issuer', 'https://login.microsoftonline.com/common/v2.0', OIDC],
  ['--oidc-client-id', undefined, OIDC],
  ['--oidc-client-secret-file', 'hidden', OIDC],
  ['--oidc-client-secret-file', scratchFile('\n'), OIDC],
  ['--oidc-scopes', 'openid,email', OIDC],
  ['--oidc-user-claim', '', OIDC],
  ['--cookie-key-file', undefined, OIDC],
  ['--cookie-key-file', scratchFile(`${KEY.slice(1)}\n`), OIDC],
  ['--session-hours', '0', OIDC],
  ['--session-hours', '8h', OIDC],
  ['--groups-prefix', 'system:', OIDC],
  ['--auditor-group', '', OIDC],
  ['--proxy-user-header', 'X-Forwarded-User', OIDC],
  ['--proxy-secret-file', undefined, PROXY],
  ['--proxy-secret-file', scratchFile('hidden'), PROXY],
  ['--proxy-secret-file', scratchFile(`hidden\n${KEY}`), PROXY],
  ['--proxy-user-header', 'not a header', PROXY],
  ['--proxy-user-header', 'x-aso-ready-secret', PROXY],
  ['--proxy-oid-header', 'X-Forwarded-Groups', PROXY],
  ['--proxy-groups-header', 'X-Forwarded-User', PROXY],
  ['--session-hours', '8', PROXY],
  ['--auditor-group', 'a', { '--auth': 'none' }],
  ['--oidc-issuer', 'https://provider.example', {}],
])('refuses %s by name (case %#)', async (flag, value, others) => {
  const error = await parse({ ...others, [flag]: value }).catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(flag);
  expect(error.message).not.toContain('hidden');
});
