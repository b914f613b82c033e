import { isIPv4 } from 'node:net';

/** Takes a host as it is typed, or as a URL spells it. */
export function isLoopback(host: string): boolean {
  return (
    ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'))
  );
}
