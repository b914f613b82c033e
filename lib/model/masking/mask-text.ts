import { isSecretKey, isSecretName, TOKEN } from './credentials';

export const MASK = '<masked>';

// A name that is given a value, as in a connection string, JSON, YAML or XML; or a command-line option.
const ASSIGNMENT = /(?<![\w.-])(?:([\w.-]+)["'\\]{0,4} {0,4}[:=>] ?|(--?[\w-]+) )/g;

// But for a token, every rule below needs one of these, and most names and ids have none.
const MAY_HOLD_SECRET = /[\s:=>@]|\/\//;
const HOST_AND_PATH = /^@[\w-]+\.[\w.-]+\//;

function maskUserInfo(word: string): string {
  const scheme = word.indexOf('://');
  const start = scheme < 0 ? 0 : scheme + '://'.length;
  const end = word.lastIndexOf('@');
  if (end <= start) return word;
  // A password may hold a slash, and a token stands alone; a path with an `@` has neither look.
  const [head = '', ...path] = word.slice(start, end).split('/', 2);
  const isAddress = scheme >= 0 || (head !== 'git' && HOST_AND_PATH.test(word.slice(end)));
  const isUserInfo = head.includes(':') || (isAddress && path.length === 0);
  return isUserInfo ? `${word.slice(0, start)}${MASK}${word.slice(end)}` : word;
}

function maskQuery(word: string): string {
  const start = word.search(/[?#]/);
  const isQuery = start > 0 && /[/.]/.test(word) && word.includes('=', start);
  return isQuery ? `${word.slice(0, start + 1)}${MASK}` : word;
}

/** Chat services put a webhook's token in its path. */
function maskWebhookPath(word: string): string {
  const [, origin = '', host = '', path = ''] = /^([^/]*\/\/([^/]+)\/)(.+)/.exec(word) ?? [];
  return /hook/i.test(host) || /(^|\/)webhooks?\w{0,2}\//i.test(path) ? `${origin}${MASK}` : word;
}

function startOfSecret(text: string): number {
  const evident = text.search(TOKEN);
  for (const { 0: whole, 1: key, 2: option, index } of text.matchAll(ASSIGNMENT)) {
    if (evident >= 0 && index > evident) break;
    const isSecret = whole.includes('=') ? isSecretKey : isSecretName;
    if (isSecret(key ?? option ?? '')) return index + whole.length;
  }
  return evident;
}

/** For our own sentences, which may quote an address, with or without its scheme. */
export function maskAddresses(text: string): string {
  return text.replace(/\S+/g, (word) => maskQuery(maskUserInfo(word)));
}

/**
 * Masks credentials inside text that must be shown, such as an object's name or a server's address.
 * Where a secret ends depends on a syntax that is unknown here, so everything after its start goes.
 */
export function maskText(text: string): string {
  if (!MAY_HOLD_SECRET.test(text) && !TOKEN.test(text)) return text;
  const start = startOfSecret(text);
  const masked = (start < 0 ? text : text.slice(0, start)).replace(/\S+/g, (word) =>
    maskWebhookPath(maskQuery(maskUserInfo(word))),
  );
  if (start < 0) return masked;
  // The cut may fall inside a URL's user info, before its `@`.
  return `${masked.replace(/:\/\/[^\s/@]*$/, '://')}${MASK}`.replace(`${MASK}${MASK}`, MASK);
}
