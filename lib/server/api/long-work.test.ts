import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { operators } from '../../../test/support/fixtures';
import type { Work } from '../../model/util/work';
import { createRevisionMaker, type Revision } from '../revision';
import { longWork, shared } from './long-work';
import type { ScopedCall } from './route';

const makeRevision = createRevisionMaker(operators);

/** A store of its own, whose revision a test can replace. */
function viewerAt(name: string) {
  const viewer = { current: makeRevision([], {}, name) };
  const callWith = (signal?: AbortSignal) =>
    ({
      store: viewer,
      now: () => viewer.current,
      request: new Request('http://localhost', { signal }),
    }) as unknown as ScopedCall;
  return Object.assign(viewer, { callWith });
}

/** Work that goes on until it is released, and answers with its revision. */
function heldWork() {
  const state = { begun: [] as string[], isHeld: true };
  function* work({ revision }: Revision): Work<string> {
    state.begun.push(revision);
    while (state.isHeld) yield;
    return revision;
  }
  return Object.assign(state, { work });
}

describe('long work', () => {
  it('lets the event loop turn, and is done once for all who ask the same', async () => {
    const [viewer, held] = [viewerAt('first'), heldWork()];
    const ask = () => longWork(viewer.callWith(), ['report'], held.work);
    const answers = Promise.all([ask(), ask(), ask()]);
    await setImmediate();
    held.isHeld = false;
    expect([...(await answers), await ask()]).toEqual(['first', 'first', 'first', 'first']);
    expect(held.begun).toEqual(['first']);
  });

  it('gives nobody an answer from before they asked, nor one each while the cluster keeps changing', async () => {
    const [viewer, held] = [viewerAt('first'), heldWork()];
    const ask = () => longWork(viewer.callWith(), ['report'], held.work);
    const early = ask();
    await setImmediate();
    viewer.current = makeRevision([], {}, 'second');
    function* changing(current: Revision): Work<string> {
      viewer.current = makeRevision([], {}, 'third');
      return yield* held.work(current);
    }
    const later = [longWork(viewer.callWith(), ['report'], changing), ask()];
    await setImmediate();
    expect(held.begun).toEqual(['first']);
    held.isHeld = false;
    expect(await Promise.all([early, ...later])).toEqual(['first', 'second', 'second']);
    expect(await ask()).toBe('third');
  });

  it("shares what is built among those at one revision, and never another viewer's", async () => {
    const [auditor, admin, tenant] = ['all', 'all', 'own'].map(viewerAt);
    admin.current = auditor.current;
    const held = Object.assign(heldWork(), { isHeld: false });
    const ask = (viewer: typeof admin) =>
      longWork(viewer.callWith(), ['report'], (current) =>
        shared(current, ['report'], () => held.work(current)),
      );
    expect(await Promise.all([auditor, admin, tenant].map(ask))).toEqual(['all', 'all', 'own']);
    expect(held.begun).toEqual(['all', 'own']);
  });

  it('goes on with the next when one fails midway, and keeps nothing of it', async () => {
    const viewer = viewerAt('first');
    const ask = (work: () => Work<string>) =>
      longWork(viewer.callWith(), ['report'], (current) => shared(current, ['report'], work));
    const held = heldWork();
    const failed = ask(function* () {
      yield* held.work(viewer.current);
      throw new TypeError();
    });
    const next = ask(() => held.work(viewer.current));
    await setImmediate();
    held.isHeld = false;
    await expect(failed).rejects.toThrow(TypeError);
    expect(await next).toBe('first');
  });

  it('stops when the client leaves, and goes on with the next', async () => {
    const [viewer, endless, client] = [viewerAt('first'), heldWork(), new AbortController()];
    const left = [1, 2].map(() => longWork(viewer.callWith(client.signal), ['report'], endless.work));
    const next = longWork(viewer.callWith(), ['report'], Object.assign(heldWork(), { isHeld: false }).work);
    await setImmediate();
    client.abort();
    expect((await Promise.allSettled(left)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect([await next, endless.begun]).toEqual(['first', ['first']]);
  });
});
