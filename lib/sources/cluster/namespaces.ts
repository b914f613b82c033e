import { z } from 'zod';
import type { Gap } from '../../inventory/types';
import { asApiError } from './api-error';
import type { ApiClient } from './client';

async function gapIfAbsent(client: ApiClient, namespace: string): Promise<Gap[]> {
  try {
    await client.get(`/api/v1/namespaces/${encodeURIComponent(namespace)}`, z.object({}));
    return [];
  } catch (error) {
    const cause =
      asApiError(error).status === 404
        ? 'It does not exist.'
        : 'It holds no ASO resource, and may not exist.';
    return [
      { reason: 'nothing-read', subject: `namespace ${namespace}`, message: `${cause} Is the name right?` },
    ];
  }
}

/** Listing in a namespace that does not exist succeeds, so a misspelt one would look clean. */
export async function absentNamespaceGaps(
  client: ApiClient,
  asked: string[],
  met: { namespace: string | null }[],
): Promise<Gap[]> {
  const known = new Set(met.map(({ namespace }) => namespace));
  const gaps = await Promise.all(
    asked.filter((name) => !known.has(name)).map((name) => gapIfAbsent(client, name)),
  );
  return gaps.flat();
}
