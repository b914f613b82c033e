import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:https';
import { json } from 'node:stream/consumers';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { NGINX, NO_NGINX, startNginx, type NginxOptions } from '../../../test/support/nginx';
import { startProvider } from '../../../test/support/provider';
import { scratchFile } from '../../../test/support/scratch';
import { createBrowser, serveGate, settingsFrom } from '../../../test/support/sign-in';
import { openGate, type Gate } from '.';

beforeEach(({ skip }) => skip(!NGINX, NO_NGINX));

async function serve(options: NginxOptions, flags: (url: string) => string[]) {
  const server = await serveGate(() => gate);
  onTestFinished(server.stop);
  const nginx = await startNginx(server.url, options);
  onTestFinished(nginx.stop);
  const gate: Gate = openGate((await settingsFrom(flags(nginx.url)))!, () => {});
  return nginx;
}

it.each([
  [80, [], 200],
  [200, [], 502],
  [200, ['proxy_buffer_size 16k', 'proxy_buffers 4 16k'], 200],
])('signing in with %i groups behind nginx with %j gives %i', async (length, directives, status) => {
  const provider = await startProvider({ viewer: { groups: Array.from({ length }, () => randomUUID()) } });
  onTestFinished(provider.stop);
  const { url } = await serve({ directives }, provider.flags);
  expect((await createBrowser(url).signIn('viewer')).response.status).toBe(status);
});

it("believes the proxy's headers, and not the client's", async () => {
  const secret = randomUUID();
  const headers = { 'X-Aso-Ready-Secret': secret, 'X-Forwarded-User': 'viewer', 'X-Forwarded-Groups': '' };
  const { url, ca } = await serve({ tls: true, headers }, () => [
    '--auth',
    'proxy',
    '--proxy-secret-file',
    scratchFile(secret),
  ]);
  const forged = { 'X-Forwarded-User': 'admin', 'X-Forwarded-Groups': ['auditors', 'admins'] };
  const [response] = await once(get(url, { ca, headers: forged }), 'response');
  expect(await json(response)).toMatchObject({ name: 'viewer', groups: [] });
});
