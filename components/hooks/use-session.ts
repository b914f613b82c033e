import { useQuery } from '@tanstack/react-query';
import type { Session } from '@/lib/view/types';
import { ApiFailure, apiUrl, getJson, useSummary } from './use-api';

export const SESSION = { queryKey: ['session'] };

/** What one source is called. */
export function useSourceNoun(): 'cluster' | 'environment' {
  return useSession().session?.isRepository ? 'environment' : 'cluster';
}

export function useSession(): { session: Session | undefined; hasEnded: boolean } {
  const { data, error } = useQuery({
    ...SESSION,
    queryFn: ({ signal }) => getJson<Session>(apiUrl('session'), signal),
  });
  const errors = [error, useSummary().error];
  return {
    session: data,
    hasEnded: errors.some((each) => each instanceof ApiFailure && each.status === 401),
  };
}
