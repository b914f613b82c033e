import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { findExecutable } from './executables';
import { certificate, eventually, freePort } from './loopback';
import { scratchFolder } from './scratch';

/** Undefined where it is absent. Debian puts it in a folder that only root has on PATH. */
export const NGINX = findExecutable('nginx') ?? findExecutable('nginx', ['/usr/sbin']);
export const NO_NGINX = 'nginx is not installed';

export interface NginxOptions {
  /** With a self-signed certificate, which is returned as `ca`. */
  tls?: boolean;
  /** Set on each request to the upstream, in place of the client's own. An empty value removes the header. */
  headers?: Record<string, string>;
  /** More directives for the location. Without any, buffers and timeouts are nginx's defaults. */
  directives?: string[];
  port?: number;
  /** In place of the one location that leads to the upstream. */
  locations?: string;
}

function locationFor(upstream: string, { headers, directives = [] }: NginxOptions) {
  const fields = Object.entries({
    Host: '$http_host',
    'X-Forwarded-Proto': '$scheme',
    Connection: '',
    ...headers,
  });
  return `location / {
      proxy_pass ${new URL(upstream).origin};
      proxy_http_version 1.1;
      ${fields.map(([name, value]) => `proxy_set_header ${name} ${JSON.stringify(value)};`).join('\n')}
      ${directives.map((directive) => `${directive};`).join('\n')}
    }`;
}

function configuration(upstream: string, port: number, options: NginxOptions) {
  // One process, so that it never changes to a user who cannot read the folder.
  return `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off;
  ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`).join(' ')}
  server {
    listen 127.0.0.1:${port}${options.tls ? ' ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem' : ''};
    ${options.locations ?? locationFor(upstream, options)}
  }
}`;
}

/** A real nginx on loopback, in front of an upstream that need not be listening yet. */
export async function startNginx(upstream: string, options: NginxOptions = {}) {
  if (!NGINX) throw new Error(NO_NGINX);
  const tls = options.tls ? await certificate() : undefined;
  const folder = scratchFolder(tls && { 'cert.pem': tls.cert, 'key.pem': tls.key });
  const port = options.port ?? (await freePort());
  writeFileSync(path.join(folder, 'nginx.conf'), configuration(upstream, port, options));

  const child = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [errors, exited] = [text(child.stderr), once(child, 'exit')];
  const stop = async () => void (child.kill(), await exited);
  // It writes the file once it listens.
  await eventually(async () => {
    if (child.exitCode === null && !existsSync(path.join(folder, 'nginx.pid')))
      throw new Error('nginx is silent');
  }).catch(stop);
  if (child.killed || child.exitCode !== null) throw new Error(`nginx did not start: ${await errors}`);

  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`, ca: tls?.cert, stop };
}
