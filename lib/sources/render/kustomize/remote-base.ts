import { toUrl } from '../../../model/address';
import type { RemoteRepository } from '../remote/remotes';

const REMOTE =
  /^(?:[a-z][a-z\d+]*:\/\/|git::|github\.com[:/]|[\w.-]+@[\w.-]+:|[^/]+@[\w.-]+\.[a-z]+(?::\d+)?\/)/i;
/** Kustomize takes it for a path, but it is meant as an address, and may hold a token. */
const HOST_AND_QUERY = /^[\w-]+(?:\.[\w-]+)+[:/].*(?:[?#]|%3F|%23)/is;
/** Kustomize's ways to tell a repository from the path in it, in its order. */
const SPLITS = [
  /^(.*?\/_git\/[^/]+)(?:\/+(.*))?$/,
  /^(.*?[^:/])\/\/(.*)$/,
  /^(.*?[^/]\.git)(?:\/(.*))?$/,
  /^((?:\w+:\/\/[^/]+\/|[^/]+:\/?)[^/]+\/[^/]+)(?:\/(.*))?$/,
];
const NAMES_REPOSITORY = /[^:/]\/\/|\.git(?:\/|$)|\/_git\//;
const FILE_NAME = /\.(?:ya?ml|json)(?:\/raw)?$/i;
const GIT_PARAMETERS = ['ref', 'version', 'timeout', 'submodules'];

export function isRemote(entry: string): boolean {
  return REMOTE.test(entry) || HOST_AND_QUERY.test(entry);
}

/** An address as for scp stays one, since its path starts at the home folder, and Git's `insteadOf` goes by the spelling. */
function cloneAddressOf(written: string): string {
  const address = written
    .replace(/^git::/i, '')
    .replace(/^github\.com[:/]/i, 'https://github.com/')
    .replace(/^(git@github\.com)\//i, '$1:');
  return toUrl(address).startsWith('ssh:') ? address : toUrl(address);
}

/** The repository and the path in it that an entry of `resources` names. Null for the URL of a file. */
export function parseRemoteBase(entry: string): (RemoteRepository & { path: string }) | null {
  const [, address = '', query = ''] =
    /^(.*?)(?:(?:\?|(?=#|%3F|%23))(.*))?$/is.exec(cloneAddressOf(entry)) ?? [];
  const parameters = new URLSearchParams(query);
  const ref = parameters.get('ref') || parameters.get('version') || undefined;
  const [, url, path = ''] = SPLITS.map((split) => split.exec(address)).find(Boolean) ?? [];
  // Kustomize asks the server, which cannot be done offline.
  const hasOtherQuery = !ref && [...parameters.keys()].some((key) => !GIT_PARAMETERS.includes(key));
  const looksLikeFile = !url || FILE_NAME.test(address) || hasOtherQuery;
  if (/^https?:/i.test(entry) && looksLikeFile && !NAMES_REPOSITORY.test(address)) return null;
  return { url: url ?? address, path, ref };
}
