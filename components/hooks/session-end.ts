import { useSyncExternalStore } from 'react';
import { addressOf } from '@/lib/view/address';
import { VIEWER_HEADER } from '@/lib/view/live';

/** Why this tab may show nothing more. Only loading the page anew undoes it. */
export type SessionEnd = 'signed-out' | 'expired' | 'replaced';

let end: SessionEnd | null = null;
/** Whose data this tab holds. */
let viewer: string | null = null;
const listeners = new Set<() => void>();

function endWith(reason: SessionEnd): void {
  end ??= reason;
  for (const listener of listeners) listener();
}

/** Shared by the tabs of this dashboard, and not of another on the same host. */
function openChannel(): BroadcastChannel {
  return new BroadcastChannel(`aso-ready ${new URL(addressOf('/'), window.location.href).pathname}`);
}

/** Reaches this tab too, and the hidden ones, which have no stream that the server could end. */
export function announceSignOut(): void {
  const channel = openChannel();
  channel.postMessage('signed-out');
  channel.close();
}

/** Whether an answer of the API is for the viewer whom this tab shows. One that is not ends the session. */
export function isOfSession({ type, status, headers }: Response): boolean {
  const answered = headers.get(VIEWER_HEADER);
  viewer ??= answered;
  // The API never redirects, and names the viewer in whatever it answers after admitting them.
  if (answered === null && (type === 'opaqueredirect' || status === 401 || status === 403))
    endWith('expired');
  if (answered !== null && answered !== viewer) endWith('replaced');
  return end === null;
}

function subscribe(listener: () => void): () => void {
  const channel = openChannel();
  channel.onmessage = () => endWith('signed-out');
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    channel.close();
  };
}

export function useSessionEnd(): SessionEnd | null {
  return useSyncExternalStore(
    subscribe,
    () => end,
    () => null,
  );
}
