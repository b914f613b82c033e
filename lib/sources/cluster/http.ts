import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { parseJson } from '../../model/util/json';
import { offTheClock } from './deadline';
import { splitItems } from './split-items';

/** Each part, zipped or not, takes a turn of another thread. The API server sends a few kilobytes at a time. */
const PART_BYTES = 64 * 1024;

/** Is given each item of a list, or undefined for one that is not JSON. False ends the reading. */
export type OnItem = (item: unknown, index: number) => boolean;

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

async function* inLargeParts(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const pending: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    pending.push(chunk);
    bytes += chunk.length;
    if (bytes < PART_BYTES) continue;
    yield Buffer.concat(pending.splice(0));
    bytes = 0;
  }
  yield Buffer.concat(pending);
}

function contentOf(response: IncomingMessage): AsyncIterable<Buffer> {
  if (response.headers['content-encoding'] !== 'gzip') return response;
  // A failure reaches whoever reads the last stream.
  return pipeline(response, inLargeParts, createGunzip({ chunkSize: PART_BYTES }), () => {});
}

async function textBesideItems(content: AsyncIterable<Buffer>, onItem: OnItem): Promise<string> {
  let count = 0;
  let isWanted = true;
  const splitter = splitItems((item) => (isWanted &&= onItem(parseJson(item), count++)));
  for await (const chunk of content) {
    offTheClock(() => splitter.write(chunk));
    if (!isWanted) return '';
  }
  return splitter.end();
}

/** With `onItem`, the body of a success has a 0 for each item. */
export async function readAnswer(response: IncomingMessage, onItem?: OnItem): Promise<Answer> {
  const status = response.statusCode ?? 0;
  const content = contentOf(response);
  return {
    status,
    retryAfter: response.headers['retry-after'],
    body: parseJson(await (onItem && status === 200 ? textBesideItems(content, onItem) : text(content))),
  };
}
