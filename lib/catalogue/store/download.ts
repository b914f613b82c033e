import { unescape } from 'node:querystring';
import { Agent, Pool, ProxyAgent, request, type Dispatcher } from 'undici';
import { proxyFor } from '../../model/util/proxy';
import { readBytes } from '../../model/util/read-text';
import { errorCode, UserError } from '../../model/util/user-error';

export const DOWNLOAD_LIMITS = { silenceSeconds: 60, totalSeconds: 600 };
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

type Limits = typeof DOWNLOAD_LIMITS;
type Headers = Record<string, string>;

export interface Answer {
  bytes: Buffer;
  headers: Dispatcher.ResponseData['headers'];
}

export class StatusError extends UserError {
  constructor(
    message: string,
    readonly status: number,
    /** Its WWW-Authenticate header. */
    readonly challenge: string,
  ) {
    super(message);
  }
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the connection was cut',
  UND_ERR_PRX_CONN: 'the connection was cut',
  UND_ERR_CONNECT_TIMEOUT: 'no connection in time',
  ENOTFOUND: 'the host name does not resolve',
  EAI_AGAIN: 'the host name does not resolve',
};

/** In our own words: the library's may quote an address, and with it a password. */
function causeOf(error: unknown, { silenceSeconds }: Limits): string {
  if (error instanceof UserError) return error.message;
  const code = errorCode(error) ?? 'the request failed';
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(code)) return `nothing came for ${silenceSeconds} s`;
  const status = error instanceof Error && /^Proxy .*\((\d{3})\)/.exec(error.message)?.[1];
  if (status) return `the proxy answered ${status}`;
  const words = CAUSES[code] ?? code.toLowerCase().replaceAll('_', ' ');
  return /CERT|SIGNATURE/.test(code) ? `${words} (NODE_EXTRA_CA_CERTS names a file of authorities)` : words;
}

function proxyOf(url: URL): URL | null {
  const proxy = proxyFor(url.href);
  if (proxy === undefined) return null;
  if (URL.canParse(proxy)) return new URL(proxy);
  throw new UserError(`${url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY'} is not a URL`);
}

function dispatcherFor(proxy: URL | null, { silenceSeconds }: Limits): Dispatcher {
  const timeouts = { headersTimeout: silenceSeconds * 1000, bodyTimeout: silenceSeconds * 1000 };
  if (!proxy) return new Agent(timeouts);
  return new ProxyAgent({
    uri: proxy.href,
    // Most proxies tunnel to port 443 alone.
    proxyTunnel: false,
    clientFactory: (origin, options) => new Pool(origin, { ...options, ...timeouts }),
    factory: (origin, options) => new Pool(origin, { ...options, ...timeouts }),
  });
}

function headersFor({ username, password }: URL): Headers {
  const login = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
  return { 'user-agent': 'aso-ready', ...((username || password) && { authorization: `Basic ${login}` }) };
}

/** The content, or where to ask next. */
async function get(
  url: URL,
  megabytes: number,
  limits: Limits,
  signal: AbortSignal,
  sent: Headers,
): Promise<Answer | URL> {
  const proxy = proxyOf(url);
  const through = proxy ? `, through the proxy ${proxy.host}` : '';
  let dispatcher: Dispatcher | undefined;
  try {
    dispatcher = dispatcherFor(proxy, limits);
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      signal,
      headers: { ...sent, ...headersFor(url) },
    });
    if (statusCode === 200) return { bytes: await readBytes(body, megabytes), headers };
    body.on('error', () => {}).destroy();
    if (!REDIRECTS.includes(statusCode) || typeof headers.location !== 'string')
      throw new StatusError(
        `the server answered ${statusCode}${through}`,
        statusCode,
        String(headers['www-authenticate'] ?? ''),
      );
    return new URL(headers.location, url);
  } catch (error) {
    if (error instanceof StatusError) throw error;
    const cause = signal.aborted ? `it took longer than ${limits.totalSeconds} s` : causeOf(error, limits);
    throw new UserError(cause + through);
  } finally {
    await dispatcher?.destroy();
  }
}

/**
 * Each redirect gets the proxy that its own host calls for, and `headers` go to no other host. Throws a UserError
 * that names the cause alone.
 */
export async function downloadAnswer(
  address: string,
  megabytes: number,
  limits = DOWNLOAD_LIMITS,
  headers: Headers = {},
): Promise<Answer> {
  if (!URL.canParse(address)) throw new UserError('it is not a URL');
  const signal = AbortSignal.timeout(limits.totalSeconds * 1000);
  let url = new URL(address);
  const { origin } = url;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    const answer = await get(url, megabytes, limits, signal, url.origin === origin ? headers : {});
    if (!(answer instanceof URL)) return answer;
    if (answer.protocol !== 'https:' && answer.protocol !== url.protocol)
      throw new UserError('it redirects to an address that is not https');
    url = answer;
  }
  throw new UserError(`it redirects more than ${MAX_REDIRECTS} times`);
}

export async function download(address: string, megabytes: number, limits?: Limits): Promise<Buffer> {
  return (await downloadAnswer(address, megabytes, limits)).bytes;
}
