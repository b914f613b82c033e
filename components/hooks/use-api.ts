import {
  keepPreviousData,
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Report, ResourceDetail } from '@/lib/report/types';

async function getJson<Body>(path: string): Promise<Body> {
  const response = await fetch(`/api/v1/${path}`).catch(() => {
    throw new Error('The server does not answer. Is aso-ready still running?');
  });
  if (response.ok) return (await response.json()) as Body;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `The server answered ${response.status}.`);
}

export function useReport(target: string): UseQueryResult<Report> {
  return useQuery({
    queryKey: ['report', target],
    queryFn: () =>
      getJson<Report>(target ? `report?${new URLSearchParams({ target }).toString()}` : 'report'),
    placeholderData: keepPreviousData,
    // Another target's report may date from before the last rescan.
    gcTime: 0,
  });
}

export function useResourceDetail(id: string): UseQueryResult<ResourceDetail> {
  return useQuery({ queryKey: ['resource', id], queryFn: () => getJson<ResourceDetail>(`resources/${id}`) });
}

export function useRescan(): UseMutationResult<Report, Error, void> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => getJson<Report>('report?refresh=true'),
    onSettled: () => client.invalidateQueries(),
  });
}
