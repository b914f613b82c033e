// The demo, through the real server and API, with the pages from Next's development server. PORT chooses the port.
import next from 'next';
import { loadOperators } from '../lib/cli/operators';
import { openChosen } from '../lib/cli/source-options';
import { createLog } from '../lib/server/log';
import type { Pages } from '../lib/server/next-handler';
import { runService } from '../lib/server/service';

process.env.NEXT_TELEMETRY_DISABLED = '1';

const address = { host: '127.0.0.1', port: Number(process.env.PORT ?? 3000), publicUrl: null };
const app = next({ dev: true, hostname: address.host, port: address.port });
await app.prepare();
const handle = app.getRequestHandler();

const pages: Pages = {
  handle(request, response) {
    // Here React evaluates code for its stack traces, and Next's error overlay has inline styles.
    const policy = String(response.getHeader('Content-Security-Policy'))
      .replace('script-src', "script-src 'unsafe-eval'")
      .concat("; style-src 'self' 'unsafe-inline'");
    return handle(request, response.setHeader('Content-Security-Policy', policy));
  },
  close: () => app.close(),
};

const manifestProgram = ['--import', 'tsx', 'lib/cli/check-manifest.ts'];
const operators = loadOperators();
const io = { stdin: process.stdin, out: console.log, err: console.error, loadOperators };
const url = await runService({
  sources: await openChosen([], { demo: true, dataDir: '' }, io, operators),
  options: {},
  operators,
  settings: { ...address, maxStreams: 100, auth: null, pages, manifestProgram },
  log: createLog('text', (line) => process.stderr.write(line)),
});
console.log(`aso-ready is at ${url}`);
