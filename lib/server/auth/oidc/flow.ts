import * as client from 'openid-client';
import { basePathOf } from '../../base-path';
import type { Log } from '../../log';
import { inCluster } from '../names';
import { page, redirect } from '../responses';
import type { OidcSettings } from '../settings';
import { PATHS, returnPath, signInUrl } from './addresses';
import { createAttempts, type Attempt } from './attempts';
import { identityOf } from './claims';
import { cookiesAt, SIGNED_OUT } from './cookies';
import { createDiscovery } from './discovery';
import { causeOf, failureOf, FAILURES, type Failure } from './failures';
import type { Sessions } from './session';

type Flow = Record<'begin' | 'finish', (request: Request) => Promise<Response>>;

/** The authorization code flow: to the provider, and back. */
export function createFlow(settings: OidcSettings, sessions: Sessions, log: Log): Flow {
  const { publicUrl } = settings;
  const redirectUri = publicUrl + PATHS.callback;
  const jar = cookiesAt(publicUrl);
  const attempts = createAttempts(settings);
  const discover = createDiscovery(settings);
  // So that the log tells of a wrong issuer before a viewer does.
  discover().catch((error: unknown) => log('provider-unavailable', { cause: causeOf(error) }));

  function fail(reason: Failure, returnTo: string, cookies: string[] = [], error?: unknown): Response {
    log('sign-in-failed', { reason, ...(error === undefined ? {} : { cause: causeOf(error) }) });
    const link = { label: 'Try again', href: signInUrl(publicUrl, returnTo) };
    return page(basePathOf(publicUrl), { ...FAILURES[reason], reason, link }, cookies);
  }

  async function authorizationUrl({ state, nonce, verifier }: Attempt, isFresh: boolean): Promise<string> {
    return client.buildAuthorizationUrl(await discover(), {
      redirect_uri: redirectUri,
      scope: settings.scopes,
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ...(isFresh && { prompt: 'login' }),
    }).href;
  }

  async function redeem(query: string, attempt: Attempt): Promise<client.IDToken | undefined> {
    const tokens = await client.authorizationCodeGrant(await discover(), new URL(redirectUri + query), {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.verifier,
      idTokenExpected: true,
    });
    return tokens.claims();
  }

  async function begin(request: Request): Promise<Response> {
    const attempt = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
      returnTo: returnPath(new URL(request.url).searchParams.get('return'), publicUrl),
    };
    const hasSignedOut = jar.read(request).has(SIGNED_OUT.name);
    try {
      return redirect(await authorizationUrl(attempt, hasSignedOut), await attempts.begin(request, attempt));
    } catch (error) {
      return fail('provider-unavailable', attempt.returnTo, [], error);
    }
  }

  async function finish(request: Request): Promise<Response> {
    const { search, searchParams } = new URL(request.url);
    const attempt = await attempts.read(request, searchParams.get('state') ?? '');
    if (!attempt) return fail('unknown-attempt', '/');
    const refuse = (reason: Failure, error?: unknown): Response =>
      fail(reason, attempt.returnTo, attempts.end(request, attempt), error);

    let claims;
    try {
      claims = await redeem(search, attempt);
    } catch (error) {
      return refuse(failureOf(error), error);
    }
    const identity = identityOf(claims ?? {}, settings);
    if (typeof identity === 'string') return refuse(identity);
    const subject = inCluster(identity, settings);
    if (!subject) return refuse('unusable-name');
    const session = await sessions.start(request, identity);
    if (!session) return refuse('too-many-groups');

    log('signed-in', {
      user: subject.name,
      groups: identity.hasGroupOverage ? 'overage' : String(subject.groups.length),
    });
    return redirect(publicUrl + attempt.returnTo, [
      ...session,
      ...attempts.end(request, attempt, session),
      jar.clear(SIGNED_OUT.name),
    ]);
  }

  return { begin, finish };
}
