import { execFile } from 'node:child_process';
import { createServer } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { listen } from './loopback';

/** Stands in for GitHub until the test ends. `answer` gets `METHOD /path?query`, and gives undefined for a 404. */
export async function startGitHub(answer: (request: string, url: string) => unknown) {
  const requests: { request: string; body: Buffer; authorization?: string }[] = [];
  const server = createServer(async (incoming, response) => {
    const request = `${incoming.method} ${incoming.url}`;
    requests.push({ request, body: await buffer(incoming), authorization: incoming.headers.authorization });
    const body = answer(request, url);
    response
      .writeHead(body === undefined ? 404 : 200)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  onTestFinished(() => server.close().closeAllConnections());
  const url: string = `http://127.0.0.1:${await listen(server)}`;
  const variables = {
    GITHUB_API_URL: url,
    GITHUB_TOKEN: 'token',
    GITHUB_REPOSITORY: 'owner/aso-ready',
    GITHUB_REPOSITORY_OWNER: 'owner',
    GITHUB_REF_NAME: 'main',
    ASO_READY_RELEASES_URL: `${url}/download`,
  };
  return { requests, variables };
}

/** Runs a file under scripts/, with `cwd` as the clone. */
export function runScript([script, ...args]: string[], cwd: string, variables = {}) {
  const loader = script.endsWith('.ts') ? [fileURLToPath(import.meta.resolve('tsx/cli'))] : [];
  const command = [...loader, path.join(PACKAGE_ROOT, 'scripts', script), ...args];
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(
      process.execPath,
      command,
      { cwd, env: { ...process.env, ...variables } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}
