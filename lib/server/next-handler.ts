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

export async function openPages(): Promise<Pages> {
  const load = createRequire(path.join(PAGES_FOLDER, 'package.json'));
  const { config } = load('./.next/required-server-files.json') as { config: object };
  // As Next's own server.js does, so that it does not look for next.config.js.
  Object.assign(process.env, {
    NODE_ENV: 'production',
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  // `prepare` reports on standard output that it loaded them, even when quiet, unless they are loaded already.
  const { default: loadSettings } = load('next/dist/server/config') as { default: typeof loadConfig };
  await loadSettings('phase-production-server', PAGES_FOLDER, { silent: true });

  const app = (load('next') as typeof createNext)({
    dir: PAGES_FOLDER,
    quiet: true,
    // One that never listens. Next would otherwise take Upgrade requests from our server, past its guards.
    httpServer: createServer(),
  });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}
