import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Viewer } from '../gate';
import { inCluster } from '../names';
import type { OidcSettings } from '../settings';
import { cookiesAt } from './cookies';
import { createSeal } from './seal';

/** A browser keeps 4,096 bytes a cookie, and nginx takes 8 kB of them in all. 200 GUIDs need about 6,100. */
const PARTS = ['session-0', 'session-1'];
const PART_LENGTH = 3400;

const sessionSchema = z.object({
  sessionId: z.string(),
  name: z.string(),
  groups: z.array(z.string()),
  oid: z.string().optional(),
  hasGroupOverage: z.boolean(),
});

type Session = z.infer<typeof sessionSchema>;

/** As the provider spells it, without prefixes. */
export type Identity = Omit<Session, 'sessionId'>;

export interface Sessions {
  read: (request: Request) => Promise<Viewer | null>;
  /** In place of the request's own. Returns the Set-Cookie values, or null if the identity does not fit. */
  start: (request: Request, identity: Identity) => Promise<string[] | null>;
  /** Voids the request's session, and every copy of it, in this process. */
  end: (request: Request) => Promise<void>;
}

export function createSessions(settings: OidcSettings, onEnd: (sessionId: string) => void): Sessions {
  const cookies = cookiesAt(settings.publicUrl);
  const seal = createSeal('session', sessionSchema, settings);
  const seconds = Math.ceil(settings.sessionHours * 3600);
  /** Each until its last cookie has expired. */
  const ended = new Map<string, number>();

  async function open(request: Request): Promise<(Session & { expiresAt: number }) | null> {
    const sent = cookies.read(request);
    const session = await seal.open(PARTS.map((name) => sent.get(name) ?? '').join(''));
    return session && !ended.has(session.sessionId) ? session : null;
  }

  async function end(request: Request): Promise<void> {
    const session = await open(request);
    if (!session) return;
    for (const [id, until] of ended) if (until < Date.now()) ended.delete(id);
    ended.set(session.sessionId, Math.max(session.expiresAt, Date.now() + seconds * 1000));
    onEnd(session.sessionId);
  }

  return {
    end,
    async read(request) {
      const session = await open(request);
      const subject = session && inCluster(session, settings);
      return subject && { ...session, ...subject };
    },
    async start(request, identity) {
      // Signing in twice, as two tabs do, must leave no cookie that signing out would miss.
      const earlier = await open(request);
      const sessionId = earlier?.name === identity.name ? earlier.sessionId : randomUUID();
      const sealed = await seal.close({ ...identity, sessionId }, seconds);
      if (sealed.length > PARTS.length * PART_LENGTH) return null;
      if (earlier?.sessionId !== sessionId) await end(request);
      return PARTS.map((name, index) => {
        const part = sealed.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
        // A part left from a longer session would spoil this one.
        return part ? cookies.set(name, part, seconds) : cookies.clear(name);
      });
    },
  };
}
