import { Option, type Command } from 'commander';
import { UserError } from '../model/util/user-error';
import type { AuthSettings, Naming } from '../server/auth/settings';
import { prefixOf, publicUrlOf } from './auth-values';
import { collect } from './flags';
import { oidcOptions, oidcSettingsOf, type OidcOptions } from './oidc-options';
import { proxyOptions, proxySettingsOf, type ProxyOptions } from './proxy-options';

/** Commander fills in no default, so that a flag that was given can be told from one that was not. */
export interface AuthOptions extends OidcOptions, ProxyOptions {
  auth?: 'none' | 'proxy' | 'oidc';
  publicUrl?: string;
  userPrefix?: string;
  groupsPrefix?: string;
  auditorGroup?: string[];
}

function namingOptions(): Option[] {
  return [
    new Option('--user-prefix <prefix>', "put before a viewer's name, as the API server does"),
    new Option('--groups-prefix <prefix>', "put before a viewer's groups, as the API server does"),
    new Option(
      '--auditor-group <group>',
      'a group, with its prefix, that sees everything; repeats',
    ).argParser(collect),
  ];
}

export function withAuthOptions(command: Command): Command {
  return [
    new Option('--auth <mode>', 'how viewers sign in').choices(['none', 'proxy', 'oidc']),
    new Option('--public-url <url>', 'where viewers open the dashboard, with any path; needed for oidc'),
    ...oidcOptions(),
    ...proxyOptions(),
    ...namingOptions(),
  ].reduce((result, option) => result.addOption(option), command);
}

/** A flag that is silently ignored would let somebody believe in a sign-in that is not there. */
function refuseOutside(modes: string[], flags: Option[], options: AuthOptions): void {
  if (modes.includes(options.auth ?? 'none')) return;
  const stray = flags.find((flag) => options[flag.attributeName() as keyof AuthOptions] !== undefined);
  if (stray) throw new UserError(`${stray.long} needs --auth ${modes.join(' or ')}`);
}

function namingOf({ userPrefix = '', groupsPrefix = '', auditorGroup = [] }: AuthOptions): Naming {
  if (auditorGroup.includes('')) throw new UserError('--auditor-group cannot be empty');
  return {
    // The API server spells "no prefix" as a dash.
    userPrefix: userPrefix === '-' ? '' : prefixOf('--user-prefix', userPrefix),
    groupsPrefix: prefixOf('--groups-prefix', groupsPrefix),
    auditorGroups: auditorGroup,
  };
}

/** Null when nobody signs in. */
export async function authSettingsOf(options: AuthOptions): Promise<AuthSettings | null> {
  refuseOutside(['oidc'], oidcOptions(), options);
  refuseOutside(['proxy'], proxyOptions(), options);
  refuseOutside(['proxy', 'oidc'], namingOptions(), options);
  const publicUrl = options.publicUrl === undefined ? null : publicUrlOf(options.publicUrl);

  if (options.auth === 'proxy')
    return { ...namingOf(options), publicUrl, ...(await proxySettingsOf(options)) };
  if (options.auth !== 'oidc') return null;
  if (publicUrl === null) throw new UserError('--auth oidc needs --public-url');
  return { ...namingOf(options), publicUrl, ...(await oidcSettingsOf(options)) };
}
