import { hash } from 'node:crypto';
import type { Resource } from './resource';
import { groupBy } from './util/collections';

const ID_LENGTH = 16;

/** Ids end up in users' baselines and links: neither this function nor its callers' parts may change. */
export function stableId(...parts: (string | number | null)[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, ID_LENGTH);
}

/** A short key for a long text, which no other text has. */
export function digestOf(text: string): string {
  return hash('sha256', text, 'base64');
}

/** A file or a host may declare one object twice; each still needs an id of its own. */
export function withDistinctIds(resources: Resource[]): Resource[] {
  if (new Set(resources.map(({ id }) => id)).size === resources.length) return resources;
  return [...groupBy(resources, ({ id }) => id).values()].flatMap((twins) =>
    twins.map((resource, index) =>
      index === 0
        ? resource
        : {
            ...resource,
            id: stableId(resource.id, index),
            ...(resource.writtenAs &&
              !resource.places && {
                writtenAs: resource.writtenAs.map((own) => ({ ...own, id: stableId(own.id, index) })),
              }),
          },
    ),
  );
}
