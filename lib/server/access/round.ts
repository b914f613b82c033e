import { memoize } from '../../model/util/collections';
import type { Collection, MayList } from '../../sources/cluster/access-review';
import { ApiError } from '../../sources/cluster/api-error';
import { MAX_CONCURRENT_REQUESTS } from '../../sources/cluster/client';
import type { Viewer } from '../auth/gate';
import type { Outcome } from './review-log';

/** One viewer's access reviews in one source, until their answers are too old. After a failure, each says no. */
export interface Round {
  startedAt: number;
  /** Each question is asked once. */
  may: (what: Collection) => Promise<boolean>;
  /** For questions that are too many to keep. */
  ask: (what: Collection) => Promise<boolean>;
  /** Of `may`; undefined where the cluster has given none. */
  answerTo: (what: Collection) => boolean | undefined;
  hasFailed: () => boolean;
}

function causeOf(error: unknown): string {
  if (!(error instanceof ApiError)) return 'no usable answer in time';
  return error.status === 403
    ? `${error.message}: aso-ready may not create subjectaccessreviews`
    : error.message;
}

export function startRound(
  viewer: Viewer,
  mayList: MayList | undefined,
  report: (outcome: Outcome) => void,
): Round {
  // After one failure nothing new is shown, so the questions that still wait are not worth their time.
  const failure = new AbortController();
  const byKind = memoize<string, Map<string | null, boolean | Promise<boolean>>>(() => new Map());
  const answersOn = ({ group, resource }: Collection): ReturnType<typeof byKind> =>
    byKind(`${resource}.${group}`);

  async function ask({ group, resource, namespace }: Collection): Promise<boolean | undefined> {
    // Files and snapshots have no cluster to ask.
    if (!mayList || failure.signal.aborted) return undefined;
    try {
      return await mayList(viewer, { group, resource, namespace }, failure.signal);
    } catch (error) {
      if (!failure.signal.aborted) report({ cause: causeOf(error) });
      failure.abort();
      return undefined;
    }
  }

  return {
    startedAt: Date.now(),
    async may(what) {
      const answers = answersOn(what);
      const known = answers.get(what.namespace);
      if (known !== undefined) return known;
      const awaited = ask(what).then((answer) => {
        if (answer !== undefined) answers.set(what.namespace, answer);
        return answer === true;
      });
      answers.set(what.namespace, awaited);
      return awaited;
    },
    ask: async (what) => (await ask(what)) === true,
    answerTo(what) {
      const known = answersOn(what).get(what.namespace);
      return typeof known === 'boolean' ? known : undefined;
    },
    hasFailed: () => failure.signal.aborted,
  };
}

/** A few at a time, so that the thousands that wait take no memory, and keep no other viewer waiting. */
export async function forEachOf<Item>(
  items: IterableIterator<Item>,
  visit: (item: Item) => Promise<void>,
): Promise<void> {
  async function work(): Promise<void> {
    for (const item of items) await visit(item);
  }
  await Promise.all(Array.from({ length: MAX_CONCURRENT_REQUESTS }, work));
}
