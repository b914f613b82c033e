import { basePathOf } from '../../base-path';
import type { Log } from '../../log';
import type { Gate } from '../gate';
import { page, redirect } from '../responses';
import { router } from '../routes';
import type { OidcSettings } from '../settings';
import { PATHS, returnPath, signInUrl } from './addresses';
import { cookiesAt, SIGNED_OUT } from './cookies';
import { createFlow } from './flow';
import { createSessions } from './session';

/** Under `Referrer-Policy: no-referrer` a form's Origin is `null`, so the browser's own verdict comes first. */
function isSameOrigin({ headers }: Request, origin: string): boolean {
  const site = headers.get('Sec-Fetch-Site');
  return site === null ? headers.get('Origin') === origin : site === 'same-origin';
}

/** A script's request cannot show the provider's page, and would only leave a cookie behind. */
function isNavigation({ method, headers }: Request): boolean {
  return ['GET', 'HEAD'].includes(method) && (headers.get('Sec-Fetch-Dest') ?? 'document') === 'document';
}

export function oidcGate(settings: OidcSettings, log: Log, onSessionEnd: (sessionId: string) => void): Gate {
  const { publicUrl } = settings;
  const base = basePathOf(publicUrl);
  const cookies = cookiesAt(publicUrl);
  const sessions = createSessions(settings, onSessionEnd);
  const flow = createFlow(settings, sessions, log);
  const link = { label: 'Sign in', href: signInUrl(publicUrl) };

  function challenge(request: Request): Response {
    if (!isNavigation(request))
      return page(base, {
        status: 401,
        title: 'You are not signed in',
        text: 'Sign in to see this page.',
        link,
      });
    const { pathname, search } = new URL(request.url);
    return redirect(signInUrl(publicUrl, returnPath(pathname + search, publicUrl)));
  }

  async function signOut(request: Request): Promise<Response> {
    if (!isSameOrigin(request, new URL(publicUrl).origin))
      return page(base, {
        status: 403,
        title: 'Sign-out refused',
        text: 'Sign out from the dashboard itself.',
      });
    const viewer = await sessions.read(request);
    if (viewer) log('signed-out', { user: viewer.name });
    await sessions.end(request);
    const cleared = [...cookies.read(request).keys()]
      .filter((name) => name !== SIGNED_OUT.name)
      .map(cookies.clear);
    return redirect(publicUrl + PATHS.signedOut, [
      ...cleared,
      cookies.set(SIGNED_OUT.name, '1', SIGNED_OUT.seconds),
    ]);
  }

  async function signedOut(request: Request): Promise<Response> {
    // A link to this page must not make anybody believe that they are signed out.
    if (await sessions.read(request)) return redirect(`${publicUrl}/`);
    const text =
      'You may still be signed in to your identity provider. On a shared computer, sign out there too.';
    return page(base, { status: 200, title: 'You are signed out', text, link });
  }

  return {
    mode: 'oidc',
    identify: sessions.read,
    challenge: (request) => Promise.resolve(challenge(request)),
    handle: router(base, {
      [PATHS.signIn]: { method: 'GET', answer: flow.begin },
      [PATHS.callback]: { method: 'GET', answer: flow.finish },
      [PATHS.signOut]: { method: 'POST', answer: signOut },
      [PATHS.signedOut]: { method: 'GET', answer: signedOut },
    }),
  };
}
