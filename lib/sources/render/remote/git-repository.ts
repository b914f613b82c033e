import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../model/util/user-error';
import { toUrl } from '../../../model/address';
import { COMMIT, commitAt, git, readRevision, SHORT_COMMIT, tryGit } from './git';
import { FETCH_LIMITS } from './limits';
import type { Network } from './network';
import type { Run } from './program';
import type { RemoteRepository } from './remotes';
import { writeTree } from './tree';
import { newestOf, noneFits, shownVersion } from './versions';

const WATCH_MS = 200;
const TAGS = 'refs/tags/';
/** Nothing that Git or SSH could take for an option, a local path or the name of a helper. */
const GIT_URL = /^(?:https?:\/\/(?=[\w[%:])|ssh:\/\/(?:\w[\w.-]*@)?(?=[\w[])(?![^/]*[@%]))[^\0-\x1f]+$/i;
const SCP_ADDRESS = /^(?:\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/)[^\0-\x1f]+$/;

function addressOf(written: string): string {
  const isScp = SCP_ADDRESS.test(written) && toUrl(written).startsWith('ssh:');
  if (isScp) return written;
  const url = toUrl(written);
  if (GIT_URL.test(url) && URL.canParse(url)) return url;
  throw new UserError('only https, http and ssh addresses are fetched (--repo URL=DIR names a checkout)');
}

function runOf({ seconds }: Network): Run {
  // Git reads this one in lower case only.
  const proxy = process.env.HTTP_PROXY || process.env.http_proxy;
  return { seconds, env: { GIT_ALLOW_PROTOCOL: 'https:http:ssh', http_proxy: proxy } };
}

/** The commit of each ref. That of an annotated tag follows the tag itself, and so replaces it. */
function refsOf(url: string, network: Network): Promise<Map<string, string>> {
  return network.shared(['refs', url], async () => {
    const listed = await network.call(url, () => git(['ls-remote', '--', url], runOf(network)));
    const refs = [...listed.toString().matchAll(/^([\da-f]{40})\t([^\s^]+)/gm)];
    return new Map(refs.map(([, commit = '', name = '']) => [name, commit]));
  });
}

/** What to ask the server for, and the commit that it should give. */
async function resolve(
  { url, ref, semver }: RemoteRepository,
  network: Network,
): Promise<{ name: string; commit: string }> {
  if (ref && COMMIT.test(ref)) return { name: ref, commit: ref.toLowerCase() };
  const refs = await refsOf(url, network);
  const tags = [...refs.keys()].flatMap((own) => (own.startsWith(TAGS) ? own.slice(TAGS.length) : []));
  const wanted = ref || (semver ? undefined : 'HEAD');
  const exact = wanted && [wanted, TAGS + wanted, `refs/heads/${wanted}`].find((own) => refs.has(own));
  if (!exact && ref && SHORT_COMMIT.test(ref)) return { name: ref, commit: ref.toLowerCase() };
  // Argo CD has one field for a name and a range.
  const range = ref ? /[*^~<>=]|\.x$/i.test(ref) && ref : semver;
  const name = exact || (range && TAGS + newestOf(tags, range)) || '';
  const commit = refs.get(name);
  if (commit) return { name, commit };
  throw range ? noneFits('tag', range) : new UserError(`it has no branch or tag ${shownVersion(wanted)}`);
}

function megabytesIn(folder: string): number {
  const sizeOf = (name: string): number =>
    statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((sum, name) => sum + sizeOf(name), 0) / 2 ** 20;
}

/** Fetches into a new bare repository until it holds the commit. */
async function fetchInto(folder: string, url: string, name: string, commit: string, run: Run): Promise<void> {
  await git(['init', '--quiet', '--bare', '--template=', folder], run);
  const tooLarge = new AbortController();
  const watch = setInterval(() => {
    if (megabytesIn(path.join(folder, 'objects')) > FETCH_LIMITS.treeMegabytes)
      tooLarge.abort(new UserError(`it is larger than the limit of ${FETCH_LIMITS.treeMegabytes} MB`));
  }, WATCH_MS);
  const watched = { ...run, signal: tooLarge.signal };
  const fetch = ['--git-dir', folder, 'fetch', '--quiet', '--no-tags', '--no-recurse-submodules'];
  try {
    if ((await tryGit([...fetch, '--depth=1', '--', url, name], watched)) !== null) return;
    // Not every server gives a single commit, and none gives one by a short name.
    const all = name.toLowerCase() === commit ? ['+refs/heads/*:refs/heads/*', `+${TAGS}*:${TAGS}*`] : [name];
    await git([...fetch, '--', url, ...all], watched);
  } finally {
    clearInterval(watch);
  }
}

/** The folder that holds the files of a revision. */
export async function fetchRevision(wanted: RemoteRepository, network: Network): Promise<string> {
  const url = addressOf(wanted.url);
  const { name, commit } = await resolve({ ...wanted, url }, network);
  const { cache } = network;
  const fill = (folder: string): Promise<void> =>
    cache.scratch(async (bare) => {
      const run = runOf(network);
      await fetchInto(bare, url, name, commit, run);
      if (!(await commitAt(bare, commit, run)))
        throw new UserError(
          name.toLowerCase() === commit ? `it has no commit ${commit}` : 'it changed while it was read',
        );
      writeTree(await readRevision(bare, commit, run), folder);
    });
  const key = ['git', url, commit];
  return network.shared(key, () => cache.folder(key, (folder) => network.call(url, () => fill(folder))));
}
