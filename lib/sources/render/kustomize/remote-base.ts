import { toUrl } from '../../../model/address';
import type { RemoteRepository } from '../remote/remotes';

const REMOTE = /^(?:[a-z][a-z\d+]*:\/\/|git::|[\w.-]+@[\w.-]+[:/]|github\.com[:/])/i;
const NAMES_REPOSITORY = /[^:/]\/\/|\.git(?:[/?]|$)|\/_git\/|[?&](?:ref|version)=/;
const FILE_NAME = /\.(?:ya?ml|json)$/i;

export function isRemote(entry: string): boolean {
  return REMOTE.test(entry);
}

/** The repository and the path in it that an entry of `resources` names. Null for the URL of a file. */
export function parseRemoteBase(entry: string): (RemoteRepository & { path: string }) | null {
  const [address = '', query = ''] = toUrl(entry).split('?');
  if (/^https?:/i.test(entry) && FILE_NAME.test(address) && !NAMES_REPOSITORY.test(entry)) return null;
  const [, url = address, path = ''] =
    /^(.*?[^:/])\/\/(.*)$/.exec(address) ??
    /^(.*\/_git\/[^/]+|.*?\.git)(?:\/(.*))?$/.exec(address) ??
    /^(\w+:\/\/[^/]+\/[^/]+\/[^/]+)\/(.*)$/.exec(address) ??
    [];
  const parameters = new URLSearchParams(query);
  return { url, path, ref: parameters.get('ref') ?? parameters.get('version') ?? undefined };
}
