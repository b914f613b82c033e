import { ApiError } from '../api-error';
import { MemoryFullError } from '../capacity';

const GATEWAY_STATUSES = [502, 503, 504];
const DEFINITE_STATUSES = [400, 403, 404, 405];

/** Data that is, or is about to be, out of date. Times are in milliseconds since the epoch. */
export interface Lag {
  /** When it was last known to be right. */
  since: number;
  /** When to own up to it. */
  staleAt: number;
  cause: string;
  /** Not mere waiting: even the first scan, which may take its time, has to report it. */
  isFailure?: boolean;
}

/** The server has answered the question, and a fresh scan would be told the same. */
export function isDefinite(error: ApiError): boolean {
  const { status, isWebhookFailure } = error;
  if (error instanceof MemoryFullError) return true;
  return isWebhookFailure || (status !== null && DEFINITE_STATUSES.includes(status));
}

/** The request did not get through, so the next may meet another server, or one restored from a backup. */
export function isOutage({ status }: ApiError): boolean {
  return status === null || status === 401 || GATEWAY_STATUSES.includes(status);
}

/** A bug must neither end a loop nor go unseen. Its message could quote an object, so only its class is named. */
export function asFailure(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  return new ApiError(
    `aso-ready met an internal error (${error instanceof Error ? error.name : 'unknown'})`,
    0,
  );
}
