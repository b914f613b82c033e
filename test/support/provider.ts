import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider, { type Configuration } from 'oidc-provider';
import { isLoopback } from '../../lib/model/util/loopback';
import { listen } from './loopback';
import { scratchFile } from './scratch';

/** Claims by account name, which is also `sub`. */
export type Accounts = Record<string, { groups?: string[] | string; [claim: string]: unknown }>;

const CLIENT = { clientId: 'aso-ready', publicClientId: 'aso-ready-public', clientSecret: randomUUID() };

const ACCOUNTS: Accounts = {
  'viewer-a': { groups: ['team-a'] },
  'viewer-b': { groups: ['team-b'] },
  auditor: { groups: ['auditors'] },
};

const FORM = `<!doctype html><html lang="en"><title>Test provider</title>
<form method="post"><label>Account <input name="account"></label> <button>Sign in</button></form></html>`;

function configuration(accounts: Accounts): Configuration {
  const redirect_uris = ['http://127.0.0.1/auth/callback'];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return {
    clients: [
      { client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris },
      { client_id: CLIENT.publicClientId, token_endpoint_auth_method: 'none', redirect_uris },
    ],
    claims: {
      openid: ['sub', 'groups', 'hasgroups'],
      profile: ['oid', 'upn', 'roles'],
      email: ['email', 'email_verified'],
    },
    // As Entra does, put the claims in the ID token.
    conformIdTokenClaims: false,
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...accounts[sub], sub }) }),
    async loadExistingGrant({ oidc }) {
      // A new grant would void the code that another tab is about to redeem.
      const earlier = oidc.session!.grantIdFor(oidc.client!.clientId);
      if (earlier) return oidc.provider.Grant.find(earlier);
      const grant = new oidc.provider.Grant({
        clientId: oidc.client!.clientId,
        accountId: oidc.session!.accountId,
      });
      grant.addOIDCScope('openid profile email');
      await grant.save();
      return grant;
    },
    pkce: { required: () => true },
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    // The default pages load web fonts.
    features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
    renderError: (context, out) => void (context.body = out),
  };
}

/** A real OpenID provider. Its form has the field "Account" and the button "Sign in"; an unknown account is denied. */
export async function startProvider(accounts = ACCOUNTS) {
  const server = createServer();
  // Another host name than the dashboard's, so that a browser treats it as another site.
  const issuer = `http://localhost:${await listen(server)}`;
  const provider = new Provider(issuer, configuration(accounts));
  // The dashboard's port is not known yet.
  provider.Client.prototype.redirectUriAllowed = (uri) =>
    isLoopback(new URL(uri).hostname) && /\/(auth|oauth2)\/callback$/.test(new URL(uri).pathname);

  async function logIn(request: IncomingMessage, response: ServerResponse) {
    if (request.method !== 'POST') return void response.setHeader('Content-Type', 'text/html').end(FORM);
    const accountId = new URLSearchParams(await text(request)).get('account') ?? '';
    const result = accountId in accounts ? { login: { accountId } } : { error: 'access_denied' };
    await provider.interactionFinished(request, response, result).catch(() => response.writeHead(400).end());
  }

  let isDown = false;
  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (isDown) request.socket.destroy();
    else void (request.url!.startsWith('/interaction/') ? logIn : answer)(request, response);
  });

  return {
    issuer,
    ...CLIENT,
    /** The flags for `serve`. Replicas that get the same list share a cookie key. */
    flags: (publicUrl: string) =>
      Object.entries({
        '--auth': 'oidc',
        '--public-url': publicUrl,
        '--oidc-issuer': issuer,
        '--oidc-client-id': CLIENT.clientId,
        '--oidc-client-secret-file': scratchFile(CLIENT.clientSecret),
        '--cookie-key-file': scratchFile(randomUUID()),
      }).flat(),
    /** While it is down, it cuts every connection. */
    setDown: (down: boolean) => void (isDown = down),
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export type TestProvider = Awaited<ReturnType<typeof startProvider>>;
