import { shownAddress } from '../../../model/address';
import { maskName } from '../../../model/masking/shapes';
import { fork, isOwnRepository, join, repositoryAt, type Build } from '../build';
import type { Repository } from '../repository';

const DEFAULT_BRANCH = /^(?:HEAD|(?:refs\/heads\/)?(?:main|master))?$/;
const COMMIT = /^([\da-f]{7})[\da-f]{33}$/;
const RANGE = /[*^~<>]|^v?\d+(?:\.\d+)?\.x/;

export interface Wanted {
  url: string;
  revision: string;
  /** What is missed without it. */
  what: string;
  /** Whether a repository has the files that are wanted of it. */
  isIn: (repository: Repository) => boolean;
}

/**
 * Null where it was not read. A checkout without remotes may be any repository: if it has the files
 * they are checked, since their findings are likely true, but the source still counts as unread.
 */
export async function repositoryOf(
  { url, revision, what, isIn }: Wanted,
  build: Build,
): Promise<Repository | null> {
  if (isOwnRepository(url, build) && !DEFAULT_BRANCH.test(revision))
    build.notices.push(
      `Argo CD deploys ${maskName(revision.replace(COMMIT, '$1'))} of ${shownAddress(url)}, and the files on the disk were checked in its place.`,
    );
  const version = /^(HEAD)?$/.test(revision) ? {} : { [RANGE.test(revision) ? 'semver' : 'ref']: revision };
  const attempt = fork(build);
  const found = await repositoryAt({ url, ...version }, what, attempt);
  const here = build.repository;
  const [unread] = attempt.unread;
  const isLikelyHere = !found && unread && here?.remotes().length === 0 && isIn(here);
  if (isLikelyHere)
    unread.advice = `No Git remote says that this checkout is that repository, though it has the same paths, and they were checked. If it is, run: git remote add origin ${unread.address}`;
  join(build, attempt);
  return isLikelyHere ? here : found;
}
