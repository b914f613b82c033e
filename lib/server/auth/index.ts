import type { Log } from '../log';
import type { Gate } from './gate';
import { oidcGate } from './oidc';
import { proxyGate } from './proxy';
import type { AuthSettings } from './settings';

export type { Gate };

/** Does not wait for the provider: one that is down must not keep the server from starting. */
export function openGate(
  settings: AuthSettings,
  log: Log,
  onSessionEnd: (sessionId: string) => void = () => {},
): Gate {
  return settings.mode === 'oidc' ? oidcGate(settings, log, onSessionEnd) : proxyGate(settings, log);
}
