import { Option } from 'commander';
import { UserError } from '../model/util/user-error';
import type { Naming, OidcSettings } from '../server/auth/settings';
import { filled, readSecret, urlOf } from './auth-values';

const DEFAULTS = { scopes: 'openid profile email', userClaim: 'sub', groupsClaim: 'groups', hours: '8' };
const MIN_KEY_BYTES = 32;
const MAX_SESSION_HOURS = 720;
const ANY_TENANT = /^https:\/\/login\.microsoftonline\.\w+\/(common|organizations|consumers)(\/|$)/i;

export interface OidcOptions {
  oidcIssuer?: string;
  oidcClientId?: string;
  oidcClientSecretFile?: string;
  oidcScopes?: string;
  oidcUserClaim?: string;
  oidcGroupsClaim?: string;
  cookieKeyFile?: string;
  sessionHours?: string;
}

export function oidcOptions(): Option[] {
  return [
    new Option('--oidc-issuer <url>', "the OpenID provider's issuer"),
    new Option('--oidc-client-id <id>', "the dashboard's client id there"),
    new Option('--oidc-client-secret-file <file>', 'its secret; a public client has none'),
    new Option('--oidc-scopes <scopes>', `the scopes to ask for (default: ${DEFAULTS.scopes})`),
    new Option('--oidc-user-claim <claim>', `the claim with the name (default: ${DEFAULTS.userClaim})`),
    new Option('--oidc-groups-claim <claim>', `the claim with the groups (default: ${DEFAULTS.groupsClaim})`),
    new Option(
      '--cookie-key-file <file>',
      `at least ${MIN_KEY_BYTES} random bytes, the same for all replicas`,
    ),
    new Option('--session-hours <hours>', `how long a sign-in lasts (default: ${DEFAULTS.hours})`),
  ];
}

function issuerOf(text: string | undefined): string {
  const { href } = urlOf('--oidc-issuer', filled('--oidc-issuer', text));
  // With either of these, openid-client would no longer hold tokens to the one issuer that was named.
  if (href.includes('/.well-known/'))
    throw new UserError('--oidc-issuer is the issuer itself, without /.well-known/…');
  if (ANY_TENANT.test(href))
    throw new UserError("--oidc-issuer must have your tenant's id, or anybody's account could sign in");
  return href;
}

function scopesOf(text: string): string {
  const scopes = text.trim().split(/\s+/);
  if (!scopes.includes('openid'))
    throw new UserError('--oidc-scopes must include openid, with spaces between scopes');
  return scopes.join(' ');
}

function hoursOf(text: string): number {
  const hours = Number(text);
  if (hours > 0 && hours <= MAX_SESSION_HOURS) return hours;
  throw new UserError(`--session-hours must be a number above 0, and at most ${MAX_SESSION_HOURS}`);
}

export async function oidcSettingsOf(
  options: OidcOptions,
): Promise<Omit<OidcSettings, keyof Naming | 'publicUrl'>> {
  const secretFile = options.oidcClientSecretFile;
  return {
    mode: 'oidc',
    issuer: issuerOf(options.oidcIssuer),
    clientId: filled('--oidc-client-id', options.oidcClientId),
    clientSecret:
      secretFile === undefined ? null : String(await readSecret('--oidc-client-secret-file', secretFile)),
    scopes: scopesOf(options.oidcScopes ?? DEFAULTS.scopes),
    userClaim: filled('--oidc-user-claim', options.oidcUserClaim ?? DEFAULTS.userClaim),
    groupsClaim: filled('--oidc-groups-claim', options.oidcGroupsClaim ?? DEFAULTS.groupsClaim),
    cookieKey: await readSecret('--cookie-key-file', options.cookieKeyFile, MIN_KEY_BYTES),
    sessionHours: hoursOf(options.sessionHours ?? DEFAULTS.hours),
  };
}
