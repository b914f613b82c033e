import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import type createNext from 'next';
import type loadConfig from 'next/dist/server/config';
import { PACKAGE_ROOT } from '../model/util/package-root';

/** Next's standalone output, which holds the only copy of Next that an installed package has. */
const PAGES_FOLDER = path.join(PACKAGE_ROOT, 'dist', 'web');

export interface Pages {
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>;
  close: () => Promise<void>;
}

/**
 * The one use of Next's internals. Its supported ways are the standalone server.js, which listens by itself, past our
 * guards, and a custom server on all of Next, native compiler included. So this hands over the settings as server.js does.
 */
async function loadSettings(load: NodeJS.Require): Promise<void> {
  const { config } = load('./.next/required-server-files.json') as { config: object };
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  // `prepare` reports on standard output that it loaded them, even when quiet, unless they are loaded already.
  const settings = load('next/dist/server/config') as { default: typeof loadConfig };
  await settings.default('phase-production-server', PAGES_FOLDER, { silent: true });
}

export async function openPages(): Promise<Pages> {
  const load = createRequire(PAGES_FOLDER + path.sep);
  Object.assign(process.env, { NODE_ENV: 'production' });
  await loadSettings(load);
  const app = (load('next') as typeof createNext)({
    dir: PAGES_FOLDER,
    quiet: true,
    // One that never listens. Next would otherwise take Upgrade requests from our server, past its guards.
    httpServer: createServer(),
  });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}
