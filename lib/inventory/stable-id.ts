import { createHash } from 'node:crypto';

const ID_LENGTH = 16;

/** Ids end up in users' baselines and links: neither this function nor its callers' parts may change. */
export function stableId(...parts: (string | number | null)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, ID_LENGTH);
}
