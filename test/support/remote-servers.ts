import { execFileSync, spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create } from 'tar';
import { onTestFinished } from 'vitest';
import { HELM } from './build-tools';
import { chartFiles, git, repositoryOf } from './gitops';
import { base64, listen } from './loopback';
import { folderOf, type Files } from './repository';
import { scratchFolder } from './scratch';

/** It ends with the test. */
export async function startServer(answer: RequestListener) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => (requests.push(request), answer(request, response)));
  const host = `127.0.0.1:${await listen(server)}`;
  onTestFinished(() => void (server.close(), server.closeAllConnections()));
  return { host, url: `http://${host}`, requests, asked: () => requests.map(({ url }) => url) };
}

export function serving(files: Record<string, string | Buffer>): RequestListener {
  return ({ url }, response) => {
    const content = files[url!.replace(/\?.*/, '')];
    response.writeHead(content === undefined ? 404 : 200).end(content);
  };
}

export function withLogin(login: string, answer: RequestListener): RequestListener {
  return (request, response) =>
    request.headers.authorization === `Basic ${base64(login)}`
      ? answer(request, response)
      : response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();
}

/** A repository with one commit for each set of files, tagged with its key. */
export function historyOf(revisions: Record<string, Files>) {
  const folder = repositoryOf({});
  for (const [tag, files] of Object.entries(revisions)) commitTo(folder, files, tag);
  return folder;
}

export function commitTo(folder: string, files: Files, tag?: string) {
  git(folder, '--work-tree', folderOf(files), 'add', '--all', '--force');
  git(folder, 'commit', '-qm', 'change');
  git(folder, 'reset', '-q', '--hard');
  if (tag) git(folder, 'tag', '-am', tag, tag);
}

/** The real git http-backend, for one repository at any path that ends in `.git`. */
export function gitBackend(folder: string): RequestListener {
  return async (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://host');
    const { 'content-type': type, 'content-encoding': encoding, 'git-protocol': protocol } = request.headers;
    const backend = spawn('git', ['http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        ...process.env,
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: protocol as string,
        PATH_INFO: pathname.replace(/^.*\.git/, '/.git'),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: type,
        HTTP_CONTENT_ENCODING: encoding,
      },
    });
    request.pipe(backend.stdin.on('error', () => {}));
    const printed = await buffer(backend.stdout);
    const end = printed.indexOf('\r\n\r\n');
    const lines = printed.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status), headers).end(printed.subarray(end + 4));
  };
}

/** A folder with an archive of the chart `db` for each version, and their index, as the real Helm writes them. */
export function chartRepositoryOf(versions: Record<string, Record<string, string>>) {
  const folder = scratchFolder();
  const sources = Object.entries(versions).map(([version, templates]) =>
    path.join(folderOf(chartFiles('db', templates, {}, { version })), 'db'),
  );
  execFileSync(HELM!, ['package', ...sources, '--destination', folder]);
  execFileSync(HELM!, ['repo', 'index', folder]);
  const files = readdirSync(folder).map((name) => [`/charts/${name}`, readFileSync(path.join(folder, name))]);
  return { folder, files: Object.fromEntries(files) as Record<string, Buffer> };
}

export function artifactOf(files: Files): Buffer {
  return create({ sync: true, gzip: true, cwd: folderOf(files) }, ['.']).read()!;
}

export function digestOf(content: string | Buffer) {
  return `sha256:${hash('sha256', content)}`;
}

export function manifestOf(layer: Buffer) {
  return JSON.stringify({ schemaVersion: 2, layers: [{ digest: digestOf(layer), size: layer.length }] });
}

/** Stands in for an OCI registry: it asks for a token, lists one tag a page, and keeps its blobs on another host. */
export async function startRegistry(tags: Record<string, Buffer>, login?: string) {
  const find = (matches: (layer: Buffer) => boolean) => Object.values(tags).find(matches);
  const storage = await startServer(({ url }, response) =>
    response.end(find((layer) => `/${digestOf(layer)}` === url)),
  );
  const giveToken: RequestListener = (_, response) => response.end('{"access_token":"pull"}');
  const registry = await startServer((request, response) => {
    const { pathname, searchParams, origin } = new URL(request.url!, `http://${request.headers.host}`);
    if (pathname === '/token') return (login ? withLogin(login, giveToken) : giveToken)(request, response);
    const challenge = `Bearer realm="${origin}/token",service="test",scope="repository:any:pull"`;
    if (request.headers.authorization !== 'Bearer pull')
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    const [kind, name] = pathname.split('/').slice(-2);
    if (kind === 'blobs') return response.writeHead(307, { location: `${storage.url}/${name}` }).end();
    if (kind === 'tags') {
      const [tag, next] = Object.keys(tags).slice(Object.keys(tags).indexOf(searchParams.get('last')!) + 1);
      const headers = next ? { link: `<${pathname}?last=${tag}>; rel="next"` } : {};
      return response.writeHead(200, headers).end(JSON.stringify({ tags: [tag] }));
    }
    const layer = tags[name] ?? find((own) => digestOf(manifestOf(own)) === name);
    response.writeHead(layer ? 200 : 404).end(layer && manifestOf(layer));
  });
  return { ...registry, storage };
}
