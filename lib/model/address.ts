import { maskText } from './masking/mask-text';

const HAS_SCHEME = /^[a-z][a-z\d+]*:\/\//i;
/** Up to the colon of `git@host:path`, which is neither that of a port nor that of a password. */
const SCP_HOST = /^([^@/]+@[\w.-]+|[\w-]+\.[\w.-]+(?![^?#]*@)):(?!\/\/|\d+\/)\/?/;
const HOST = /^(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[\da-f:]+\])(?::\d+)?$/i;
const QUERY = /(?:[?#]|%3F|%23).*/is;

/** As a URL, whether it is written as one, as for scp, or without a scheme. */
export function toUrl(written: string): string {
  const address = written.replace(/^git::/i, '');
  if (HAS_SCHEME.test(address)) return address;
  return SCP_HOST.test(address) ? `ssh://${address.replace(SCP_HOST, '$1/')}` : `https://${address}`;
}

function bareAddress(written: string): string {
  const [, scheme = '', rest = ''] = /^(.*?:\/\/)(.*)/s.exec(toUrl(written)) ?? [];
  const afterUser = rest.replace(/^[^/?#]*@/, '');
  // Where no host comes next, a password holds a slash or the like.
  const fromHost = HOST.test(afterUser.replace(/[/?#].*/s, '')) ? afterUser : rest.replace(/^.*@/s, '');
  // The at sign may as well be in a query, and then nothing after it is known to be safe.
  const isUnclear = fromHost !== afterUser && QUERY.test(rest.slice(0, -fromHost.length));
  return scheme.toLowerCase() + (isUnclear ? '' : fromHost.replace(QUERY, '').replace(/\/+$/, ''));
}

/** A remote source as it is shown and accepted: without a user, a password or a query. */
export function shownAddress(written: string): string {
  return maskText(bareAddress(written));
}

/** Whether its form shows it to be a path. A bare word, or words with slashes, may as well be a password or a key. */
export function readsAsPath(written: string): boolean {
  return /^\.\.?(?:\/|$)|\.(?:ya?ml|json|env|properties|toml|ini|conf|txt|tgz)$/i.test(written);
}

/** A path that a file names, as it is shown. It may be an address, a `key=value` or broken YAML that was mistaken for one. */
export function shownPath(written: string): string {
  const path = written
    .replace(QUERY, '…')
    .replace(/(?:[\n={]|: ).*/s, '…')
    .replace(/[^/]*:.*@|(?<=^|\/)[^/]*@(?=[\w-]+(?:\.[\w-]+)+[:/])/s, '…@');
  return maskText(path);
}

/** The same for all ways to clone one repository. It is not masked. */
export function repositoryKey(written: string): string {
  return bareAddress(written)
    .toLowerCase()
    .replace(/^(ssh:\/\/[^/]+):\d+\//, '$1/')
    .replace(HAS_SCHEME, '')
    .replace(/^([^/]+):443\//, '$1/')
    .replace(/\.git$/, '')
    .replaceAll('%20', ' ')
    .replace(/^(?:ssh|altssh|www)\.(?=(?:github|gitlab)\.com\/|bitbucket\.org\/)/, '')
    .replace(/^([^/]+)\/scm\/(?=[^/]+\/[^/]+$)/, '$1/')
    .replace(/^(?:ssh\.dev\.azure\.com|vs-ssh\.visualstudio\.com)\/v3\//, 'dev.azure.com/')
    .replace(/^([\w-]+)\.visualstudio\.com\/(?:defaultcollection\/)?/, 'dev.azure.com/$1/')
    .replace(/^(dev\.azure\.com\/[^/]+)\/_git\/([^/]+)$/, '$1/$2/$2')
    .replace('/_git/', '/');
}
