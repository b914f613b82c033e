import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { addressOf } from '@/lib/view/address';
import { queryString, type Parameters } from '@/lib/view/state';
import type { Summary } from '@/lib/view/types';
import { isOfSession } from './session-end';
import { useScope } from './use-view-state';

/** A request that hangs would keep an old verdict on the screen, unmarked. */
const ANSWER_LIMIT_MS = 60_000;

export interface Revised {
  revision: string;
}

export class ApiFailure extends Error {
  constructor(
    message: string,
    /** Null where no answer came. */
    readonly status: number | null,
  ) {
    super(message);
  }
}

/** Whether the address is at fault, so that trying again would not help. */
export function isRefused(error: Error | null): boolean {
  return error instanceof ApiFailure && error.status === 400;
}

export function apiUrl(route: string, parameters: Parameters = {}): string {
  return addressOf(`/api/v1/${route}${queryString(parameters)}`);
}

/** With `body`, it posts that. */
export async function getJson<Body>(url: string, signal?: AbortSignal, body?: Blob): Promise<Body & Revised> {
  const method = body ? 'POST' : 'GET';
  const response = await fetch(url, { method, body, signal, redirect: 'manual' }).catch(() => {
    throw new ApiFailure('The server does not answer. Is aso-ready still running?', null);
  });
  if (!isOfSession(response)) throw new ApiFailure('Your sign-in has ended.', 401);
  if (response.ok) return (await response.json()) as Body & Revised;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new ApiFailure(error ?? `The server answered ${response.status}.`, response.status);
}

/** Asks within the scope that the address names, and keeps the last answer on the screen until the next is there. */
export function useApi<Body>(route: string, parameters: Parameters = {}): UseQueryResult<Body & Revised> {
  const url = apiUrl(route, { ...useScope(), ...parameters });
  return useQuery<Body & Revised>({
    queryKey: ['live', url],
    queryFn: ({ signal }) =>
      getJson<Body>(url, AbortSignal.any([signal, AbortSignal.timeout(ANSWER_LIMIT_MS)])),
    placeholderData: keepPreviousData,
  });
}

export function useSummary(): UseQueryResult<Summary & Revised> {
  return useApi<Summary>('summary');
}
