import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { parseJson } from '../../model/util/json';

export interface Answer {
  status: number;
  retryAfter: string | undefined;
  /** Undefined when it is not JSON. */
  body: unknown;
}

/** A GET, unless it has a body. */
export function sendRequest(
  url: URL,
  options: RequestOptions,
  encoding: 'gzip' | 'identity',
  body?: object,
): Promise<IncomingMessage> {
  const headers = {
    ...options.headers,
    Accept: 'application/json',
    'Accept-Encoding': encoding,
    'User-Agent': 'aso-ready',
    ...(body && { 'Content-Type': 'application/json' }),
  };
  return new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.protocol === 'http:' ? http : https).request(
      url,
      { ...options, method: body ? 'POST' : 'GET', headers },
      resolve,
    );
    request.on('error', reject);
    request.end(body && JSON.stringify(body));
  });
}

export async function readAnswer(response: IncomingMessage): Promise<Answer> {
  const bytes = Buffer.concat(await response.toArray());
  const content = response.headers['content-encoding'] === 'gzip' ? await promisify(gunzip)(bytes) : bytes;
  return {
    status: response.statusCode ?? 0,
    retryAfter: response.headers['retry-after'],
    body: parseJson(content.toString()),
  };
}
