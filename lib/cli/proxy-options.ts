import { Option } from 'commander';
import { UserError } from '../model/util/user-error';
import { SECRET_HEADER, type Naming, type ProxySettings } from '../server/auth/settings';
import { readSecret } from './auth-values';

const USER_HEADER = 'X-Forwarded-User';
const GROUPS_HEADER = 'X-Forwarded-Groups';
const MIN_SECRET_BYTES = 16;

export interface ProxyOptions {
  proxySecretFile?: string;
  proxyUserHeader?: string;
  proxyGroupsHeader?: string;
  proxyOidHeader?: string;
}

export function proxyOptions(): Option[] {
  return [
    new Option('--proxy-secret-file <file>', `the secret that the proxy sends in ${SECRET_HEADER}`),
    new Option('--proxy-user-header <name>', `the header with the name (default: ${USER_HEADER})`),
    new Option(
      '--proxy-groups-header <name>',
      `the header with the groups, comma-separated (default: ${GROUPS_HEADER})`,
    ),
    // No default: a proxy that was not told to replace the header would pass on the client's own.
    new Option('--proxy-oid-header <name>', "the header with the Entra ID object id, for AKS's Azure RBAC"),
  ];
}

function headerOf(flag: string, name: string, taken: string[]): string {
  if (!/^[\w-]+$/.test(name)) throw new UserError(`${flag} must be the name of a header`);
  if (taken.some((other) => other.toLowerCase() === name.toLowerCase()))
    throw new UserError(`${flag} cannot be ${name}, which carries something else`);
  return name;
}

export async function proxySettingsOf(
  options: ProxyOptions,
): Promise<Omit<ProxySettings, keyof Naming | 'publicUrl'>> {
  const { proxySecretFile, proxyUserHeader = USER_HEADER, proxyGroupsHeader = GROUPS_HEADER } = options;
  const secret = String(await readSecret('--proxy-secret-file', proxySecretFile, MIN_SECRET_BYTES));
  if (!/^[!-~]+$/.test(secret))
    throw new UserError('--proxy-secret-file must hold one line of ASCII without spaces, to fit in a header');
  const taken = [SECRET_HEADER, proxyUserHeader, proxyGroupsHeader];
  const { proxyOidHeader } = options;
  return {
    mode: 'proxy',
    secret,
    userHeader: headerOf('--proxy-user-header', proxyUserHeader, [SECRET_HEADER]),
    groupsHeader: headerOf('--proxy-groups-header', proxyGroupsHeader, [SECRET_HEADER, proxyUserHeader]),
    oidHeader: proxyOidHeader === undefined ? null : headerOf('--proxy-oid-header', proxyOidHeader, taken),
  };
}
