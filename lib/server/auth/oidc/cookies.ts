import { parseCookie, stringifySetCookie } from 'cookie';

/** Our cookies, by their names without the common prefix. `set` and `clear` return a Set-Cookie value. */
interface Cookies {
  /** In the browser's order, which is oldest first. */
  read: (request: Request) => Map<string, string>;
  set: (name: string, value: string, seconds: number) => string;
  clear: (name: string) => string;
}

export function cookiesAt(origin: string): Cookies {
  const secure = origin.startsWith('https:');
  const prefix = `${secure ? '__Host-' : ''}aso-ready-`;

  function set(name: string, value: string, maxAge: number): string {
    return stringifySetCookie(prefix + name, value, {
      maxAge,
      secure,
      path: '/',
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
