import { performance } from 'node:perf_hooks';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { remember } from '../../model/util/collections';
import type { Work } from '../../model/util/work';
import type { Revision } from '../revision';
import { inSlices } from '../slices';
import type { StoreView } from '../store';
import type { ScopedCall } from './route';

const ANSWERS_KEPT = 10;
const KEPT_MS = 10_000;

interface Answer {
  of: WeakRef<Revision>;
  begunAt: number;
  result: unknown;
}

// One at a time in the whole process, since each holds something of every resource.
const queue = pLimit(1);

/** No answer passes from one viewer's store to another's. */
const answersIn = remember<StoreView, LRUCache<string, Answer>>(
  () => new LRUCache({ max: ANSWERS_KEPT, ttl: KEPT_MS, ttlAutopurge: true }),
);

let lastBuilt: { of: Revision; key: string; result: unknown } | undefined;

/** Leaves what it builds to the next in the queue, who may want it in another format. It must follow from `of` alone. */
export function* shared<Result>(of: Revision, question: unknown[], build: () => Work<Result>): Work<Result> {
  const key = JSON.stringify(question);
  if (lastBuilt?.of !== of || lastBuilt.key !== key) {
    lastBuilt = undefined;
    lastBuilt = { of, key, result: yield* build() };
  }
  return lastBuilt.result as Result;
}

/**
 * Does work that visits every resource: in slices, on the revision that is current when its turn comes, and only
 * while the client waits. Those who ask the same of one store get one answer.
 */
export async function longWork<Result>(
  { store, now, request: { signal } }: ScopedCall,
  question: unknown[],
  work: (current: Revision) => Work<Result>,
): Promise<Result> {
  const [key, askedAt, answers] = [JSON.stringify(question), performance.now(), answersIn(store)];
  function known(): Answer | undefined {
    const answer = answers.get(key);
    // A busy cluster is at another revision for each in the queue.
    return answer && (answer.begunAt > askedAt || answer.of.deref() === now()) ? answer : undefined;
  }
  async function make(): Promise<Answer> {
    const [current, begunAt] = [now(), performance.now()];
    const answer = { of: new WeakRef(current), begunAt, result: await inSlices(work(current), signal) };
    answers.set(key, answer);
    return answer;
  }
  async function takeTurn(): Promise<Answer> {
    try {
      return known() ?? (await make());
    } finally {
      if (queue.pendingCount === 0) lastBuilt = undefined;
    }
  }
  return (known() ?? (await queue(takeTurn))).result as Result;
}
