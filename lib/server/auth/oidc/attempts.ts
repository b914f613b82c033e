import * as z from 'zod';
import type { OidcSettings } from '../settings';
import { cookiesAt } from './cookies';
import { createSeal } from './seal';

const PREFIX = 'attempt-';
const SECONDS = 15 * 60;
/** Past 8 kB of cookies nginx refuses every request, also those that would clear them. */
const MAX_COOKIE_BYTES = 7600;

const attemptSchema = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  returnTo: z.string(),
});

/** A sign-in that has gone to the provider and not yet come back. */
export type Attempt = z.infer<typeof attemptSchema>;

/** Each attempt has a cookie of its own, so that tabs do not overwrite each other's. */
interface Attempts {
  read: (request: Request, state: string) => Promise<Attempt | null>;
  /** Returns Set-Cookie values, as does `end`. */
  begin: (request: Request, attempt: Attempt) => Promise<string[]>;
  end: (request: Request, attempt: Attempt, session?: string[]) => string[];
}

function nameOf(state: string): string {
  return PREFIX + state.slice(0, 12);
}

export function createAttempts(settings: OidcSettings): Attempts {
  const cookies = cookiesAt(settings.publicUrl);
  const seal = createSeal('attempt', attemptSchema, settings);

  /** Clears the oldest attempts, as far as they leave no room for `addedBytes`. */
  function evict(request: Request, addedBytes: number): string[] {
    let excess = (request.headers.get('Cookie')?.length ?? 0) + addedBytes - MAX_COOKIE_BYTES;
    const cleared: string[] = [];
    for (const [name, value] of cookies.read(request)) {
      if (excess <= 0 || !name.startsWith(PREFIX)) continue;
      cleared.push(cookies.clear(name));
      excess -= name.length + value.length;
    }
    return cleared;
  }

  return {
    async read(request, state) {
      const attempt = await seal.open(cookies.read(request).get(nameOf(state)) ?? '');
      return attempt?.state === state ? attempt : null;
    },
    async begin(request, attempt) {
      const cookie = cookies.set(nameOf(attempt.state), await seal.close(attempt, SECONDS), SECONDS);
      return [...evict(request, cookie.length), cookie];
    },
    end(request, { state }, session = []) {
      const replaced = [...cookies.read(request)].filter(([name]) => !name.startsWith(PREFIX));
      const addedBytes = session.join('').length - replaced.flat().join('').length;
      return [...new Set([...evict(request, addedBytes), cookies.clear(nameOf(state))])];
    },
  };
}
