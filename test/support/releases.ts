import { createServer, type RequestListener } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { onTestFinished } from 'vitest';
import type { Kind } from '../../lib/catalogue/kind';
import { covers } from '../../lib/model/release';
import type { Schema } from '../../lib/model/schema';
import { asoLabels, crdOf } from './crds';
import { catalogue } from './fixtures';
import { listen } from './loopback';

const ANYTHING = { type: 'object', values: {} } as const;
const GROUP_SPEC = {
  type: 'object',
  fields: {
    location: { type: 'string' },
    vault: {
      type: 'object',
      fields: { key: { type: 'string' }, name: { type: 'string' } },
      required: ['key', 'name'],
    },
  },
} satisfies Schema;

/** An invented release: every kind goes on with a loose schema, ResourceGroup loses its tags, and a kind is new. */
export function bundle(release: string, keep: (kind: Kind) => boolean = () => true, keepsRedisTwins = true) {
  const crds = catalogue.kinds
    .filter((kind) => covers(kind.served, release) && keep(kind))
    .map(({ group, kind, versions, storage }) => {
      const names = [...versions.values()]
        .filter(
          ({ name, served }) =>
            covers(served, release) && (keepsRedisTwins || name !== 'v1api20230701storage'),
        )
        .map(({ name }) => name);
      const specs = names.map((name): [string, Schema] => [
        name,
        kind === 'ResourceGroup' ? GROUP_SPEC : ANYTHING,
      ]);
      return crdOf(group, kind, specs, storage.at(-1)![1], asoLabels(release));
    });
  return [...crds, crdOf('shop.azure.com', 'Cart', [['v20270101', GROUP_SPEC]], 'v20270101')]
    .map((crd) => JSON.stringify(crd))
    .join('\n---\n');
}

/** Serves invented releases as GitHub does, each behind a redirect to another server, until the test ends. */
export async function startMirror(releases: string[], tls?: { cert: string; key: string }) {
  const asked: string[] = [];
  async function start(listener: RequestListener) {
    const server = tls ? createSecureServer(tls, listener) : createServer(listener);
    onTestFinished(() => server.close().closeAllConnections());
    return `127.0.0.1:${await listen(server)}`;
  }
  const scheme = tls ? 'https' : 'http';
  const assetsHost = await start(({ url }, response) => response.end(bundle(url!.slice(1))));
  const host = await start(({ url }, response) => {
    const release = /^\/aso\/(.+)\/azureserviceoperator_customresourcedefinitions_\1\.yaml$/.exec(url!)?.[1];
    asked.push(release ?? url!);
    if (!releases.includes(release!)) return void response.writeHead(404).end();
    response.writeHead(302, { location: `${scheme}://${assetsHost}/${release}` }).end();
  });
  return { url: `${scheme}://${host}/aso`, host, assetsHost, asked };
}
