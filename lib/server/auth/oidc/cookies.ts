import { createHash } from 'node:crypto';
import { parseCookie, stringifySetCookie } from 'cookie';
import { basePathOf } from '../../base-path';

/** Left by signing out, so that the next sign-in is not the provider's silent one. */
export const SIGNED_OUT = { name: 'signed-out', seconds: 90 * 86_400 };

/** Our cookies, by their names without the common prefix. `set` and `clear` return a Set-Cookie value. */
interface Cookies {
  /** In the browser's order, which is oldest first. */
  read: (request: Request) => Map<string, string>;
  set: (name: string, value: string, seconds: number) => string;
  clear: (name: string) => string;
}

function prefixOf(base: string, secure: boolean): string {
  if (base === '') return `${secure ? '__Host-' : ''}aso-ready-`;
  // `__Host-` needs `Path=/`, which would hand the session to every other application on the host.
  // The digest keeps a dashboard at /aso/test from reading the cookies of one at /aso.
  const digest = createHash('sha256').update(base).digest('hex').slice(0, 6);
  return `${secure ? '__Secure-' : ''}aso-ready-${digest}-`;
}

export function cookiesAt(publicUrl: string): Cookies {
  const secure = publicUrl.startsWith('https:');
  const base = basePathOf(publicUrl);
  const prefix = prefixOf(base, secure);

  function set(name: string, value: string, maxAge: number): string {
    return stringifySetCookie(prefix + name, value, {
      maxAge,
      secure,
      path: base || '/',
      httpOnly: true,
      sameSite: 'lax',
    });
  }

  return {
    read: ({ headers }) =>
      new Map(
        Object.entries(parseCookie(headers.get('Cookie') ?? ''))
          .filter(([name]) => name.startsWith(prefix) && /^[\w-]+$/.test(name))
          .map(([name, value]) => [name.slice(prefix.length), value ?? '']),
      ),
    set,
    clear: (name) => set(name, '', 0),
  };
}
