import { isLoopback } from '../model/util/loopback';

const HOST_AND_PORT = /^(\[[^\]]+\]|[^:]+)(?::\d+)?$/;

export interface Address {
  host: string;
  publicUrl: string | null;
}

/** A page elsewhere can point its own name at our address, but its requests still carry that name. */
export function isOwnHost(hostHeader: string | undefined, { host, publicUrl }: Address): boolean {
  const name = HOST_AND_PORT.exec(hostHeader ?? '')?.[1]?.toLowerCase() ?? '';
  if (isLoopback(name)) return true;
  return publicUrl === null ? !isLoopback(host) : name === new URL(publicUrl).hostname;
}
