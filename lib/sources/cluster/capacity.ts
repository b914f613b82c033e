import { isDeepStrictEqual } from 'node:util';
import { heapBytes } from '../../model/heap';
import type { Resource } from '../../model/resource';
import { memoize } from '../../model/util/collections';
import { ApiError } from './api-error';

const MIB = 2 ** 20;
/** For the code, the catalogue and the pages. */
const BASE_BYTES = 64 * MIB;
/** The rest is for answers that are being read, reports that are being written, and garbage. */
const RESOURCES_SHARE = 0.8;
/** Measured: the fields of a resource that vary little in size, and its place in the tree. */
const BYTES_EACH = 2000;
/** Trying again means listing again, which is hard on a cluster of this size. */
const RETRY_MS = 300_000;

export class MemoryFullError extends ApiError {
  override retryAfterMs = RETRY_MS;

  constructor(heap: number) {
    super(`more objects do not fit in the ${Math.round(heap / MIB)} MiB of heap that aso-ready has`, 200);
  }
}

/** The resources of one list. */
export interface Holding {
  /** Throws a MemoryFullError where it does not fit. One that is held already comes back as the same object. */
  admit: (resource: Resource) => Resource;
  /** Lets go of all others. */
  keepOnly: (resources: Resource[]) => void;
}

/** Gives the holding of a list, by any name that tells it from the others. All draw on the same memory. */
export type Capacity = (list: string) => Holding;

/** What V8 needs for it, if nothing in it is shared. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return 16 + value.length * (/[^\0-\xff]/.test(value) ? 2 : 1);
  if (typeof value !== 'object' || value === null) return 0;
  let size = 48;
  if (Array.isArray(value)) for (const item of value) size += 8 + sizeOf(item);
  else for (const key in value) size += 8 + key.length + sizeOf(value[key as keyof object]);
  return size;
}

function bytesOf({ document, details, validationErrors }: Resource): number {
  return BYTES_EACH + sizeOf(document) + sizeOf(details) + sizeOf(validationErrors);
}

/**
 * It reckons from the resources, and does not ask V8: the tree is built only after they are all read, and neither
 * garbage nor a download may decide a verdict.
 */
export function createCapacity(heap = heapBytes()): Capacity {
  let free = Math.max(heap - BASE_BYTES, heap / 4) * RESOURCES_SHARE;

  return memoize((): Holding => {
    const held = new Map<string, Resource>();

    function admit(resource: Resource): Resource {
      const old = held.get(resource.id);
      // Or reading all again would need twice the memory.
      if (old && isDeepStrictEqual(old, resource)) return old;
      const more = bytesOf(resource) - (old ? bytesOf(old) : 0);
      if (more > Math.max(free, 0)) throw new MemoryFullError(heap);
      free -= more;
      held.set(resource.id, resource);
      return resource;
    }

    let kept: Resource[] | undefined;
    function keepOnly(resources: Resource[]): void {
      // The same rows again say nothing of what a list under way has admitted.
      if (resources === kept) return;
      kept = resources;
      if (resources.length === held.size) return;
      const wanted = new Map(resources.map((resource) => [resource.id, resource]));
      for (const [id, old] of held) if (!wanted.delete(id) && held.delete(id)) free += bytesOf(old);
      for (const [id, resource] of wanted) {
        held.set(id, resource);
        free -= bytesOf(resource);
      }
    }

    return { admit, keepOnly };
  });
}
