import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../../../model/util/collections';
import { toSlashes } from '../../files/paths';
import { repositoryKey, shownAddress, toUrl } from '../../../model/address';
import type { Repository, SourceFile } from '../repository';
import { chartIn } from './chart-folder';
import { fileKey } from './fetched';
import { COMMIT, commitAt, readRevision, SHORT_COMMIT, tryGit } from './git';
import type { Network } from './network';
import type { Caveats, LocalCopy, RemoteChart, RemoteReading, RemoteRepository, Remotes } from './remotes';
import { openFolder, openTree, writeTree } from './tree';
import { newestOf, shownVersion } from './versions';

type Checkout = Repository & Pick<LocalCopy, 'history'>;

function openCheckout({ url, folder, history }: LocalCopy, { onPath, asNamed }: RemoteReading): Checkout {
  const root = realpathSync.native(folder);
  const opened = openFolder(url, root, (inner) => toSlashes(path.join(folder, inner)), onPath);
  const read = memoize((real: string) => asNamed?.(opened.read(real), real) ?? opened.read(real));
  return { ...opened, read, history };
}

/** A tag or a commit is read from the checkout's history. A branch is its files on the disk, changes and all. */
async function revisionIn(
  checkout: Checkout,
  { url, ref, semver }: RemoteRepository,
  { cache, seconds }: Network,
): Promise<Repository & Caveats> {
  const wanted = ref || semver;
  if (!wanted || wanted === 'HEAD') return checkout;
  const [root, run] = [checkout.history ?? checkout.root, { seconds }];
  const notice = `The files in ${checkout.nameOf(checkout.root)} were checked in place of ${shownVersion(wanted)} of ${shownAddress(url)}.`;
  const inPlace = { ...checkout, notices: [notice] };
  if (!existsSync(path.join(root, '.git'))) return inPlace;

  const tags = (await tryGit(['-C', root, 'tag', '--list', '--no-column'], run))?.split('\n') ?? [];
  const tag = ref ? tags.find((own) => ref === own || ref === `refs/tags/${own}`) : newestOf(tags, semver);
  const pinned = tag ? `refs/tags/${tag}` : (COMMIT.test(wanted) || SHORT_COMMIT.test(wanted)) && wanted;
  const commit = pinned && (await commitAt(root, pinned, run));
  if (!commit) {
    const branch = await tryGit(['-C', root, 'symbolic-ref', 'HEAD'], run);
    return branch === ref || branch === `refs/heads/${ref}` ? checkout : inPlace;
  }
  if (!checkout.history && commit === (await commitAt(root, 'HEAD', run))) return checkout;
  const fill = async (folder: string): Promise<void> =>
    writeTree(await readRevision(root, commit, run), folder);
  return openTree(url, await cache.folder(['checkout', commit], fill));
}

/** What --repo allows, for one reading. Of the network it uses only the cache. */
export function checkoutRemotes(checkouts: LocalCopy[], network: Network, reading: RemoteReading): Remotes {
  const byKey = new Map(checkouts.map((own) => [repositoryKey(own.url), own]));
  const open = memoize((key: string) => {
    const own = byKey.get(key);
    return own && existsSync(own.folder) ? openCheckout(own, reading) : undefined;
  });
  const checkoutAt = (url: string): Checkout | undefined => open(repositoryKey(url));

  const revision = memoize((key: string) => {
    const wanted = JSON.parse(key) as RemoteRepository;
    const checkout = checkoutAt(wanted.url);
    return checkout ? revisionIn(checkout, wanted, network) : null;
  });

  const chart = memoize((key: string) => {
    const wanted = JSON.parse(key) as RemoteChart;
    const checkout = checkoutAt(`${wanted.url.replace(/\/+$/, '')}/${wanted.name}`) ?? checkoutAt(wanted.url);
    return checkout ? chartIn(checkout, wanted) : null;
  });

  function file(url: string): SourceFile | null {
    const parts = toUrl(url)
      .replace(/[?#].*/s, '')
      .split('/');
    for (let end = parts.length - 1; end > 2; end -= 1) {
      const checkout = checkoutAt(parts.slice(0, end).join('/'));
      const found = checkout?.find(checkout.root, parts.slice(end).join('/'));
      if (checkout && found && !found.isFolder) return { ...checkout.read(found.real), key: fileKey(url) };
    }
    return null;
  }

  return {
    repository: async ({ url, ref, semver }) => revision(JSON.stringify({ url, ref, semver })),
    chart: (wanted) => Promise.resolve(JSON.stringify(wanted)).then(chart),
    file: (url) => Promise.resolve(url).then(file),
  };
}
