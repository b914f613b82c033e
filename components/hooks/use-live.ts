import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { HEARTBEAT_MS } from '@/lib/view/live';
import type { Session } from '@/lib/view/types';
import { apiUrl, type Revised } from './use-api';
import { SESSION } from './use-session';

const SILENCE_LIMIT_MS = 2.5 * HEARTBEAT_MS;
const RECONNECT_MS = 2000;
const REOPEN_MS = 300;

const LIVE = { queryKey: ['live'], type: 'active' } as const;

/** One round at a time, so that a busy cluster cannot keep cancelling the answers. */
function createCatchUp(client: QueryClient): (revision: string) => void {
  let newest = '';
  let shown = '';
  let round = Promise.resolve();
  async function catchUp(revision: string): Promise<void> {
    if (revision !== newest) return;
    if (client.getQueryData<Session>(SESSION.queryKey)?.isRepository && revision !== shown)
      void client.invalidateQueries(SESSION);
    shown = revision;
    await client.refetchQueries({ ...LIVE, fetchStatus: 'fetching' }, { cancelRefetch: false });
    await client.invalidateQueries({
      ...LIVE,
      predicate: ({ state }) =>
        state.error !== null || (state.data as Revised | undefined)?.revision !== newest,
    });
  }
  return (revision) => {
    newest = revision;
    round = round.then(() => catchUp(revision));
  };
}

/** Keeps what is on the screen up to date. Returns since when it could not, if so. */
export function useLive(): string | null {
  const client = useQueryClient();
  const [lostSince, setLostSince] = useState<string | null>(null);

  useEffect(() => {
    const catchUp = createCatchUp(client);
    let stream: EventSource | undefined;
    let timer: number | undefined;
    let isHeard = false;
    let heardAt = new Date().toISOString();

    function after(waitMs: number, action: () => void): void {
      window.clearTimeout(timer);
      timer = window.setTimeout(action, waitMs);
    }
    function close(): void {
      window.clearTimeout(timer);
      stream?.close();
    }
    // EventSource gives up for good on an ingress's 502, so it is not left to retry by itself.
    function lose(): void {
      close();
      setLostSince(heardAt);
      // A stream does not say why it was refused.
      void client.invalidateQueries(SESSION);
      after(RECONNECT_MS * (0.5 + Math.random()), open);
    }
    function open(): void {
      close();
      // A browser allows six connections to a host, so hidden tabs give theirs up.
      if (document.hidden) return;
      stream = new EventSource(apiUrl('events'));
      isHeard = false;
      // The server ends a stream now and then, to have the viewer's identity shown again.
      stream.onerror = () => {
        if (!isHeard) return lose();
        close();
        after(Math.random() * REOPEN_MS, open);
      };
      stream.onmessage = ({ data }: MessageEvent<string>) => {
        heardAt = new Date().toISOString();
        if (!isHeard && client.getQueryState(SESSION.queryKey)?.error) void client.invalidateQueries(SESSION);
        isHeard = true;
        setLostSince(null);
        catchUp((JSON.parse(data) as Revised).revision);
        after(SILENCE_LIMIT_MS, lose);
      };
      after(SILENCE_LIMIT_MS, lose);
    }

    open();
    document.addEventListener('visibilitychange', open);
    return () => {
      document.removeEventListener('visibilitychange', open);
      close();
    };
  }, [client]);
  return lostSince;
}
