import * as z from 'zod';
import type { Gap } from '../../model/inventory';
import { parseRelease } from '../../model/release';
import { asApiError, failureGaps } from './api-error';
import type { ApiClient } from './list';

const versionShape = z.object({ gitVersion: z.string() });

/** Null where the server does not say. */
export async function readKubeVersion(client: ApiClient): Promise<{ version: string | null; gaps: Gap[] }> {
  try {
    return { version: parseRelease((await client.get('/version', versionShape)).gitVersion), gaps: [] };
  } catch (error) {
    return {
      version: null,
      gaps: failureGaps(asApiError(error), '/version', 'The Kubernetes version was not read'),
    };
  }
}
