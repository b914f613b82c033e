import { maskText } from './masking/mask-text';

const SCP_FORM = /^(?:[^@/]+@)?([^@/:]+\.[^@/:]+|(?<=@)[^@/:]+):(?!\/\/|\d+\/)/;
const HAS_SCHEME = /^[a-z][a-z\d+]*:\/\//i;

/** As a URL, whether it is written as one, as for scp, or without a scheme. */
export function toUrl(written: string): string {
  const address = written.replace(/^git::/, '');
  if (HAS_SCHEME.test(address)) return address;
  return SCP_FORM.test(address) ? `ssh://${address.replace(/:(?=[^@]*$)\/?/, '/')}` : `https://${address}`;
}

/** A remote source as it is shown and accepted: without a user, a password or a query. */
export function shownAddress(written: string): string {
  const bare = toUrl(written).replace(/(?<=:\/\/).*@(?![^/]*$)|(?<=:\/\/)[^/]*@/, '');
  return maskText(bare.replace(/[?#].*/, '').replace(/\/+$/, ''));
}

/** The same for all ways to clone one repository. */
export function repositoryKey(written: string): string {
  return shownAddress(written)
    .toLowerCase()
    .replace(HAS_SCHEME, '')
    .replace(/^([^/]+):(?:22|443)\//, '$1/')
    .replace(/\.git$/, '')
    .replace(/^(?:ssh\.dev\.azure\.com|vs-ssh\.visualstudio\.com)\/v3\//, 'dev.azure.com/')
    .replace(/^([\w-]+)\.visualstudio\.com\/(?:defaultcollection\/)?/, 'dev.azure.com/$1/')
    .replace('/_git/', '/');
}
