import { isUtf8 } from 'node:buffer';
import { createHash, timingSafeEqual } from 'node:crypto';
import { basePathOf } from '../base-path';
import type { Log } from '../log';
import type { Gate, Viewer } from './gate';
import { inCluster, isObjectId } from './names';
import { page } from './responses';
import { router } from './routes';
import { SECRET_HEADER, type ProxySettings } from './settings';

type Refusal = 'no-secret' | 'wrong-secret' | 'no-user' | 'several-users' | 'unusable-name' | 'unusable-oid';

/** Digests have one length, so a comparison does not tell the secret's. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** Proxies send UTF-8, which Node reads as Latin-1. */
function textOf(value: string | null): string {
  const bytes = Buffer.from(value ?? '', 'latin1');
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}

function viewerOf({ headers }: Request, settings: ProxySettings): Viewer | Refusal {
  const secret = headers.get(SECRET_HEADER);
  if (secret === null) return 'no-secret';
  if (!timingSafeEqual(digest(secret), digest(settings.secret))) return 'wrong-secret';

  const oid = (settings.oidHeader && headers.get(settings.oidHeader)) || undefined;
  if (oid !== undefined && !isObjectId(oid)) return 'unusable-oid';

  // AKS knows a user who has no UPN, such as a guest, by object id.
  const name = textOf(headers.get(settings.userHeader)) || (oid ?? '');
  if (name === '') return 'no-user';
  // Repeated headers arrive joined by commas, and one of them may be the client's own.
  if (name.includes(',')) return 'several-users';

  const groups = textOf(headers.get(settings.groupsHeader)).split(',');
  const subject = inCluster({ name, groups: groups.map((group) => group.trim()) }, settings);
  return subject ? { ...subject, oid, hasGroupOverage: false, expiresAt: null } : 'unusable-name';
}

export function proxyGate(settings: ProxySettings, log: Log): Gate {
  const base = basePathOf(settings.publicUrl);
  return {
    mode: 'proxy',
    identify(request) {
      const viewer = viewerOf(request, settings);
      if (typeof viewer !== 'string') return Promise.resolve(viewer);
      log('identity-refused', { reason: viewer });
      return Promise.resolve(null);
    },
    challenge() {
      const text =
        'Open this dashboard through the proxy that signs you in. If you did, the dashboard’s log says why it refused the request.';
      return Promise.resolve(page(base, { status: 401, title: 'You are not signed in', text }));
    },
    handle: router(base, {}),
  };
}
