import { stableId } from '../../../model/stable-id';
import { memoize } from '../../../model/util/collections';
import { UserError } from '../../../model/util/user-error';
import { shownAddress, toUrl } from '../../../model/address';
import type { SourceFile } from '../repository';
import { fetchRevision } from './git-repository';
import { fetchChart } from './helm-repository';
import type { Network } from './network';
import { fetchArtifact } from './oci';
import type { Remotes } from './remotes';
import { openTree, remoteKey } from './tree';

/** A file at a commit, or of a release. */
const FIXED_FILE = /^[^?#]*\/(?:[\da-f]{40}|releases\/download\/v?\d+\.\d+\.\d[^/]*)\//;

/** A query may be all that tells two files apart. */
export function fileKey(url: string): string {
  const [, query] = url.split('?');
  return shownAddress(url) + (query ? ` ${stableId(query)}` : '');
}

async function fetchFile(written: string, network: Network): Promise<SourceFile> {
  const url = toUrl(written);
  if (!/^https?:/i.test(url)) throw new UserError('a file is fetched only from an https or http address');
  const get = async (): Promise<Buffer> => (await network.get(url, url)).bytes;
  const bytes = await (FIXED_FILE.test(url) ? network.cache.bytes(['file', url], get) : get());
  return { path: null, name: shownAddress(url), key: fileKey(url), bytes };
}

/** What --fetch allows, for one reading. */
export function fetchedRemotes(network: Network): Remotes {
  const treesOf = memoize((url: string) => memoize((folder: string) => openTree(url, folder)));
  return {
    async repository(wanted) {
      const { url, ref, semver, tagFilter, mediaType } = wanted;
      const fetch = url.startsWith('oci://') ? fetchArtifact : fetchRevision;
      const key = ['repository', url, ref, semver, tagFilter, mediaType];
      return treesOf(url)(await network.shared(key, () => fetch(wanted, network)));
    },
    file: (url) => network.shared(['file', url], () => fetchFile(url, network)),
    chart: (wanted) =>
      network.shared(['chart', wanted], async () => ({
        path: null,
        name: `${shownAddress(wanted.url)}//${wanted.name}`,
        key: remoteKey(wanted.url, wanted.name),
        bytes: await fetchChart({ ...wanted, version: wanted.version || undefined }, network),
      })),
  };
}
