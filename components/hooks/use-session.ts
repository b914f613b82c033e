import { useQuery } from '@tanstack/react-query';
import type { Session } from '@/lib/view/types';
import { apiUrl, getJson } from './use-api';

export const SESSION = { queryKey: ['session'] };

/** What one source is called. */
export function useSourceNoun(): 'cluster' | 'environment' {
  return useSession().session?.isRepository ? 'environment' : 'cluster';
}

export function useSession(): { session: Session | undefined } {
  const { data } = useQuery({
    ...SESSION,
    queryFn: ({ signal }) => getJson<Session>(apiUrl('session'), signal),
  });
  return { session: data };
}
