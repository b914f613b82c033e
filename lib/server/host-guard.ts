import { isLoopback } from '../shared/loopback';

const HOST_AND_PORT = /^(\[[^\]]+\]|[^:]+)(?::\d+)?$/;

/** A page elsewhere can point its own name at 127.0.0.1, but its requests still carry that name. */
export function isOwnHost(hostHeader: string | undefined): boolean {
  return isLoopback(HOST_AND_PORT.exec(hostHeader ?? '')?.[1] ?? '');
}
