import type { LimitFunction } from 'p-limit';
import type { Lanes } from './lanes';
import type { ListedKind, Listing } from './listing';
import type { Grant, Rights } from './rights';
import { forEachOf, type Round } from './round';

/** What there is to search: all that the rights which hold `everywhere` leave hidden. */
interface Ground {
  listing: Listing;
  everywhere: Rights;
}

type Question = Grant & { namespace: string };

/** Kubernetes cannot be asked where a user has rights, so each kind is tried in each namespace. Only what is found is kept. */
export interface Search {
  /** The namespaces in which the viewer was granted something. */
  found: Set<string>;
  /** Asks about what is new, and once in a round begins to ask about the rest again. */
  catchUp: (ground: Ground, isNewRound: boolean) => Promise<void>;
  /** Whether everything has been asked at least once. */
  isComplete: () => boolean;
  /** Until the search that is under way has ended. */
  ended: () => Promise<void> | undefined;
  /** For one who may list everything. Should they lose that, the search begins anew. */
  forget: () => void;
}

function lackingKinds({ listing, everywhere }: Ground): ListedKind[] {
  return listing.layout.commonest.filter(({ key }) => !everywhere.allows(key, null));
}

function* questionsOn(ground: Ground, asked?: Ground): Generator<Question> {
  const { layout, lists } = ground.listing;
  const hasSameRights = asked?.everywhere.digest === ground.everywhere.digest;
  const namespaces = layout.namespaces.filter(
    (namespace) => !hasSameRights || lists.get(namespace) !== asked.listing.lists.get(namespace),
  );
  const wasAsked = (key: string, namespace: string): boolean | undefined =>
    asked?.listing.lists.get(namespace)?.has(key) && !asked.everywhere.allows(key, null);
  for (const kind of lackingKinds(ground))
    for (const namespace of namespaces)
      if (namespace !== null && lists.get(namespace)?.has(kind.key) && !wasAsked(kind.key, namespace))
        yield { ...kind, namespace };
}

/** One kind finds most teams' namespaces. It is the same for each, so that what comes late tells of nothing hidden there. */
function* firstGuesses(ground: Ground): Generator<Question> {
  const [kind] = lackingKinds(ground);
  for (const namespace of ground.listing.layout.namespaces)
    if (kind && namespace !== null) yield { ...kind, namespace };
}

/** `onChange` is called when a namespace is found, and when a search ends. */
export function createSearch(lanes: Lanes, currentRound: () => Round, onChange: () => void): Search {
  const found = new Set<string>();
  let asked: Ground | undefined;
  let isComplete = false;
  let running: { stop: AbortController; ended: Promise<void> } | undefined;

  /** False where it was not finished. */
  async function put(
    questions: Generator<Question>,
    lane?: LimitFunction,
    stop = new AbortController(),
  ): Promise<boolean> {
    async function ask(question: Question): Promise<void> {
      const round = currentRound();
      if (await round.ask(question)) {
        found.add(question.namespace);
        onChange();
      }
      if (round.hasFailed()) stop.abort();
    }
    await forEachOf(questions, async (question) => {
      if (stop.signal.aborted) questions.return(undefined);
      else if (!found.has(question.namespace)) await (lane ? lane(ask, question) : ask(question));
    });
    return !stop.signal.aborted;
  }

  function begin(ground: Ground): void {
    const stop = new AbortController();
    const lane = isComplete ? lanes.laterSearches : lanes.firstSearches;
    const ended = put(questionsOn(ground), lane, stop).then((isDone) => {
      if (running?.stop !== stop) return;
      running = undefined;
      isComplete ||= isDone;
      onChange();
    });
    running = { stop, ended };
  }

  function forget(): void {
    running?.stop.abort();
    [asked, running, isComplete] = [undefined, undefined, false];
  }

  return {
    found,
    async catchUp(ground, isNewRound) {
      // Before the first scan has ended there was nothing to ask about.
      if (asked?.listing.lists.size === 0 && ground.listing.lists.size > 0) forget();
      const isFirst = asked === undefined;
      if (!(await put(isFirst ? firstGuesses(ground) : questionsOn(ground, asked)))) return;
      asked = ground;
      if (!running && (isFirst || isNewRound)) begin(ground);
    },
    isComplete: () => isComplete,
    ended: () => running?.ended,
    forget,
  };
}
