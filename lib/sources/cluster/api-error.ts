import type { Gap } from '../../model/inventory';
import { asObject, asText } from '../../model/util/json';
import { errorCode, UserError } from '../../model/util/user-error';

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was cut',
  EPIPE: 'the connection was cut',
  ENOTFOUND: 'its host name does not resolve',
  EAI_AGAIN: 'its host name does not resolve',
  ETIMEDOUT: 'no answer in time',
  EHOSTUNREACH: 'no route to it',
  ENETUNREACH: 'no route to it',
};

const WEBHOOK_CAUSE =
  /connection refused|no endpoints available|service "[a-z0-9-]+" not found|no such host|context deadline exceeded|i\/o timeout|certificate signed by unknown authority|certificate has expired/;

/** A request that failed. The message is ours: the server's may quote the object that it choked on. */
export class ApiError extends Error {
  /** How long the server asked to be left alone. */
  retryAfterMs = 0;

  constructor(
    message: string,
    /** Null when no answer came. */
    readonly status: number | null,
    readonly isWebhookFailure = false,
  ) {
    super(message);
  }
}

export function networkError(error: unknown): ApiError {
  if (error instanceof UserError) return new ApiError(error.message, 401);
  const code = errorCode(error) ?? 'the request failed';
  return new ApiError(NETWORK_CAUSES[code] ?? code.toLowerCase().replaceAll('_', ' '), null);
}

export function shapeError(): ApiError {
  return new ApiError('the answer is not what a Kubernetes API server sends', 200);
}

export function statusError(status: number, body: unknown): ApiError {
  const message = asText(asObject(body).message) ?? '';
  // It comes as a 500, or from the watch cache as a 429 that no waiting mends.
  if (message.includes('conversion webhook for')) {
    const cause = WEBHOOK_CAUSE.exec(message)?.[0];
    return new ApiError(`the conversion webhook failed${cause ? ` (${cause})` : ''}`, status, true);
  }
  if (status === 401) return new ApiError('the credentials were refused (401)', status);
  if (status === 403) return new ApiError('forbidden (403)', status);
  if (status === 429) return new ApiError('the API server kept throttling (429)', status);
  return new ApiError(`the API server answered ${status}`, status);
}

/** For a `catch` that handles a failed request and must not swallow a bug. */
export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  throw error;
}

/** The server means it: the user may not read this, or it does not exist. */
export function isRefusal({ status }: ApiError): boolean {
  return status === 403 || status === 404;
}

/** For what a check can do without. A refusal is harmless there; any other failure says nothing of what is there. */
export function failureGaps(error: ApiError | null, subject: string, consequence: string): Gap[] {
  return error && !isRefusal(error) ? [unreadGap(error, subject, consequence)] : [];
}

export function unreadGap(error: ApiError, subject: string, consequence: string): Gap {
  return {
    reason: error.status === 403 ? 'forbidden' : 'unreadable',
    subject,
    message: `${consequence}: ${error.message}.`,
  };
}
