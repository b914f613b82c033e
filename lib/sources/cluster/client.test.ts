// A real API server cannot be made to throttle or hang up on demand, so these tests script a small one.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { PASSWORD } from '../../../test/support/fixtures';
import { kubeconfigFile } from '../../../test/support/kubeconfig';
import { listen } from '../../../test/support/loopback';
import { createClient, MAX_CONCURRENT_REQUESTS } from './client';
import { selectContext } from './connection';
import { loadKubeconfig } from './kubeconfig';

const sleep = vi.hoisted(() => vi.fn());
vi.mock('node:timers/promises', () => ({ setTimeout: sleep }));

type Step = (response: ServerResponse, request: IncomingMessage) => void;

function page(items: number[], next?: string): Step {
  return (response) =>
    response
      .writeHead(200, { 'Content-Encoding': 'gzip' })
      .end(gzipSync(JSON.stringify({ metadata: { continue: next }, items })));
}

function failure(status: number, message = '', headers = {}): Step {
  return (response) => response.writeHead(status, headers).end(JSON.stringify({ message }));
}

const cutMidway: Step = (response) => response.writeHead(200).write('{"items":[', () => response.destroy());
const cutAfterItems: Step = (response) =>
  response.writeHead(200).write('{"items":[7,8,9,', () => response.destroy());

/** Answers with each step in turn, and with the last one from then on. */
async function scripted(...steps: Step[]) {
  sleep.mockClear();
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) =>
    steps[Math.min(requests.push(request), steps.length) - 1](response, request),
  );
  const kubeconfig = kubeconfigFile({ server: `http://127.0.0.1:${await listen(server)}/prefix` });
  const told: string[] = [];
  const client = createClient({
    ...selectContext(loadKubeconfig(kubeconfig)),
    onLongWait: (line) => told.push(line),
  });
  onTestFinished(() => {
    client.close();
    server.close();
  });
  const list = () => client.list({ path: '/things', pageSize: 2, item: z.number(), toRow: (item) => item });
  return { client, list, requests, told };
}

it('sends again when a connection was closed just before it is written to', async () => {
  const { client, requests } = await scripted((response, request) =>
    request.resume().on('end', () => response.writeHead(201).end('{"allowed":true}')),
  );
  const { signal } = new AbortController();
  await client.post('/reviews', {}, signal);

  requests[0].socket.destroy();
  // Too long for one write, so that the second meets a broken pipe.
  const answer = await client.post('/reviews', { filler: 'x'.repeat(8_000_000) }, signal);

  expect([answer, sleep.mock.calls.length]).toEqual([{ allowed: true }, 1]);
});

describe('the time limit', () => {
  /** Runs the clock second by second, with `each` in between, and gives the seconds that the list took. */
  async function secondsUntil(ending: Promise<unknown>, each: (second: number) => unknown) {
    let hasEnded = false;
    void ending.then(() => (hasEnded = true));
    let second = 0;
    while (!hasEnded && second < 200) {
      await each(second++);
      await vi.advanceTimersByTimeAsync(1000);
    }
    return second;
  }

  it.each<[string, (response: ServerResponse, second: number) => unknown]>([
    ['never begins', () => {}],
    ['stalls', (response, second) => second === 0 && response.write('{"items":[')],
    ['drips', (response) => response.write(' ')],
    ['is cut again and again', (response, second) => second % 20 === 19 && response.destroy()],
  ])('ends an answer that %s, and the wait is told', async (_, each) => {
    const open: ServerResponse[] = [];
    const { list, told } = await scripted(page([1]), (response) => open.push(response));
    await list();
    vi.useFakeTimers({
      toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    });
    onTestFinished(() => void vi.useRealTimers());

    const listing = list();
    const seconds = await secondsUntil(listing, async (second) => {
      while (open.at(-1)?.destroyed !== false) await new Promise(setImmediate);
      each(open.at(-1)!, second);
      while (open.at(-1)!.destroyed) await new Promise(setImmediate);
    });
    expect([seconds, (await listing).error?.message]).toEqual([65, 'no answer in time']);
    expect(told).toEqual(
      [10, 30, 50].map(
        (after) =>
          `Waiting for the cluster test: /prefix/things has not been answered in full after ${after} s.`,
      ),
    );
  });
});

describe('listing', () => {
  it('follows pages, and asks for gzip', async () => {
    const { list, requests } = await scripted(page([1, 2], 'a+b'), page([3]));
    expect(await list()).toEqual({ rows: [1, 2, 3], error: null });
    expect(requests.map(({ url }) => url)).toEqual([
      '/prefix/things?limit=2',
      '/prefix/things?limit=2&continue=a%2Bb',
    ]);
    expect(requests[0].headers['accept-encoding']).toBe('gzip');
  });

  it('keeps a bounded number of connections, and reuses them', async () => {
    const { list, requests } = await scripted(page([1]));
    await Promise.all(Array.from({ length: 100 }, list));
    expect(new Set(requests.map(({ socket }) => socket)).size).toBeLessThanOrEqual(MAX_CONCURRENT_REQUESTS);
  });

  it('waits as long as a 429 asks', async () => {
    const { list } = await scripted(failure(429, 'slow down', { 'Retry-After': '7' }), page([1]));
    expect([await list(), sleep.mock.calls.map(([ms]) => ms)]).toEqual([{ rows: [1], error: null }, [7000]]);
  });

  it.each([
    ['an expired page token', [page([1], 'next'), failure(410), page([1, 2])]],
    ['a cut connection', [cutMidway, page([1, 2])]],
    ['a cut after some items', [cutAfterItems, page([1, 2])]],
    ['an expired credential', [page([1], 'next'), failure(401), page([2])]],
  ])('recovers from %s', async (_, steps) => {
    expect(await (await scripted(...steps)).list()).toEqual({ rows: [1, 2], error: null });
  });

  it.each<[string, Step, string, number]>([
    ['endless throttling', failure(429), 'the API server kept throttling (429)', 7],
    ['endless cuts', cutMidway, 'the connection was cut', 7],
    [
      'a 429 that is a dead webhook',
      failure(429, `conversion webhook for x failed: ${PASSWORD}`),
      'the conversion webhook failed',
      2,
    ],
    ['an error that quotes an object', failure(500, PASSWORD), 'the API server answered 500', 2],
    [
      "a proxy's sign-in page",
      (response) => response.end('<html>'),
      'the answer is not what a Kubernetes API server sends',
      2,
    ],
  ])('keeps what it read, and fails, on %s', async (_, step, message, requestCount) => {
    const { list, requests } = await scripted(page([1], 'next'), step);
    const { rows, error } = await list();
    expect([rows, error?.message, requests.length]).toEqual([[1], message, requestCount]);
  });
});
