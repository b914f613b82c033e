import { isUtf8 } from 'node:buffer';
import { causeOf, readBytes } from '../model/util/read-text';
import { UserError } from '../model/util/user-error';
import { isReserved } from '../server/auth/names';
import { isSecureUrl } from '../server/auth/secure-url';

// No message here quotes a value: it may be a secret that was put in the wrong place.

export function filled(flag: string, value: string | undefined): string {
  if (!value?.trim()) throw new UserError(`${flag} needs a value`);
  return value;
}

export function urlOf(flag: string, text: string): URL {
  if (!isSecureUrl(text)) throw new UserError(`${flag} must be an https URL, or http on loopback`);
  const url = new URL(text);
  if (url.href !== url.origin + url.pathname)
    throw new UserError(`${flag} cannot have a user, a query or a fragment`);
  return url;
}

/** Without a final slash. */
export function publicUrlOf(text: string): string {
  const { origin, pathname } = urlOf('--public-url', text);
  // What no proxy, browser or cookie spells in another way.
  if (!/^(\/[\w.~-]+)*\/?$/.test(pathname))
    throw new UserError("--public-url can have only letters, digits and - . _ ~ between its path's slashes");
  return origin + pathname.replace(/\/$/, '');
}

export function prefixOf(flag: string, prefix: string): string {
  if (isReserved(prefix)) throw new UserError(`${flag} cannot begin with system:, which Kubernetes reserves`);
  return prefix;
}

export async function readSecret(flag: string, file: string | undefined, minBytes = 1): Promise<Buffer> {
  const bytes = await readBytes(filled(flag, file), 1).catch((error: unknown) => {
    throw new UserError(`Cannot read ${flag}: ${causeOf(error)}`);
  });
  // In a key of raw bytes, a last byte that looks like a newline is part of the key.
  const secret = isUtf8(bytes) ? Buffer.from(bytes.toString().replace(/[\r\n]+$/, '')) : bytes;
  if (secret.length === 0) throw new UserError(`${flag} names an empty file`);
  if (secret.length < minBytes)
    throw new UserError(`${flag} must hold at least ${minBytes} bytes; make one with: openssl rand -hex 32`);
  return secret;
}
