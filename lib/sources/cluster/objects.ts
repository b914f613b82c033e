import type { Catalogue } from '../../catalogue/catalogue';
import { compact } from '../../model/compact';
import { crdName } from '../../model/group-kind';
import type { Gap, Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { forbiddenKindGap } from '../../model/unread';
import { remember, uniqueBy } from '../../model/util/collections';
import type { OperatorReader, Readers, Discovery } from '../operator';
import type { ScanProgress } from '../watcher';
import { isRefusal, type ApiError } from './api-error';
import { MemoryFullError, type Capacity } from './capacity';
import { isOwn } from './installed-schemas';
import type { ClusterKind, Crd } from './kinds';
import { anyObject, collectionPath, type ApiClient, type ListResult } from './list';

export const OBJECTS_PER_PAGE = 500;

const MAKE_ROOM =
  "Raise its memory limit (the chart's resources.limits.memory; elsewhere also --max-old-space-size in NODE_OPTIONS), or have it read fewer namespaces with -n.";

export interface Scan {
  client: ApiClient;
  operators: Readers;
  source: string;
  capacity: Capacity;
  /** Shared by the scans of one cluster, so that a list that begins to fail hides no blocker. */
  lastRead?: Map<string, Resource[]>;
  onProgress?: (progress: ScanProgress) => void;
  /** The lists that `readAhead` has begun. Not for a watcher, whose lists outlive a scan. */
  begun?: Map<string, Promise<ListResult<Resource[]>>>;
}

type OperatorScan = Scan & Claimant;

/** An operator, with its catalogue as this cluster needs it. */
interface Claimant {
  operator: OperatorReader;
  catalogue: Catalogue;
}

type Part = Pick<Inventory, 'resources' | 'gaps' | 'unread'>;

function gapOf(error: ApiError, kind: ClusterKind, namespace: string | null): Gap {
  const subject = crdName(kind);
  if (error.status === 403) return forbiddenKindGap(subject, namespace);
  const message = `Listing failed${namespace === null ? '' : ` in namespace ${namespace}`}: ${error.message}.`;
  if (error instanceof MemoryFullError)
    return { reason: 'memory-limit', subject, message: `${message} ${MAKE_ROOM}` };
  if (!error.isWebhookFailure) return { reason: 'unreadable', subject, message };
  const advice =
    'Objects stored under an older version can be read only through it: get the operator running.';
  return { reason: 'conversion-webhook', subject, message: `${message} ${advice}` };
}

function keyOf({ source }: Scan, kind: ClusterKind, namespace: string | null): string {
  return `${source}/${crdName(kind)}/${namespace}`;
}

/** With the webhook down, only the version under which all objects are stored can be listed. */
async function listStored(
  scan: OperatorScan,
  kind: ClusterKind,
  namespace: string | null,
): Promise<ListResult<Resource[]>> {
  const { admit } = scan.capacity(keyOf(scan, kind, namespace));
  const { group, plural, served } = kind;
  let fullest: ListResult<Resource[]> | undefined;
  for (const version of kind.listAt) {
    const origin = { source: scan.source, group, kind: kind.kind, listing: { version, served } };
    const result = await scan.client.list({
      path: collectionPath(`${group}/${version}`, plural, namespace),
      pageSize: OBJECTS_PER_PAGE,
      revision: kind.revision,
      item: anyObject,
      toRow: (object) => scan.operator.readLive(object, origin, scan.catalogue).map(compact).map(admit),
    });
    if (!result.error) return result;
    if (!fullest || result.rows.length > fullest.rows.length) fullest = result;
    if (!result.error.isWebhookFailure) break;
  }
  if (!fullest) throw new Error(`${crdName(kind)} has no version to list`);
  return fullest;
}

/**
 * The CRDs take seconds to read, so each one's objects are listed as soon as it is in. One whose schemas the catalogue
 * lacks ends that: it may change every kind's revision, and what was begun is then of no use.
 */
export function readAhead(scan: Scan, namespaces: string[] | null): (crd: Crd) => void {
  const [operator] = scan.operators;
  const own = { ...scan, operator, catalogue: operator.catalogue };
  let { begun } = scan;
  return (crd) => {
    if (crd.schemas) begun = undefined;
    if (!begun || !isOwn(crd, operator)) return;
    for (const namespace of namespaces ?? [null]) {
      const listing = listStored(own, crd, namespace);
      begun.set(`${keyOf(scan, crd, namespace)}/${crd.revision}`, listing);
      // Whoever waits for it gets its failure.
      listing.catch(() => {});
    }
  };
}

// A cache gives the same rows again for a kind that has not changed.
const flattened = remember((rows: Resource[][]) => rows.flat());

async function readKind(scan: OperatorScan, kind: ClusterKind, namespace: string | null): Promise<Part> {
  const key = keyOf(scan, kind, namespace);
  const { rows, error } = await (scan.begun?.get(`${key}/${kind.revision}`) ??
    listStored(scan, kind, namespace));
  const resources = flattened(rows);
  // Were earlier objects kept when memory is full, deleted ones would hold their room for ever.
  if (!error || isRefusal(error) || error instanceof MemoryFullError) {
    scan.lastRead?.set(key, resources);
    scan.capacity(key).keepOnly(resources);
  }
  if (!error) return { resources, gaps: [], unread: [] };

  const known = uniqueBy([...resources, ...(scan.lastRead?.get(key) ?? [])], ({ id }) => id);
  const gap = gapOf(error, kind, namespace);
  const isKept = known.length > resources.length;
  return {
    resources: known,
    gaps: [isKept ? { ...gap, message: `${gap.message} What is shown of it was read earlier.` } : gap],
    unread: [{ group: kind.group, kind: kind.kind, namespace }],
  };
}

/** Nothing lists the objects of a deleted CRD again, so they would hold their room for ever. */
export function forgetOtherKinds(scan: Scan, kinds: ClusterKind[], namespaces: string[] | null): void {
  const { lastRead, capacity } = scan;
  if (!lastRead) return;
  const wanted = new Set(
    kinds.flatMap((kind) => (namespaces ?? [null]).map((own) => keyOf(scan, kind, own))),
  );
  for (const key of lastRead.keys()) if (!wanted.has(key) && lastRead.delete(key)) capacity(key).keepOnly([]);
}

/** The operators read their kinds side by side, and share one count of the progress. */
export function kindReader(
  scan: Scan,
  namespaces: string[] | null,
  total: number,
): (own: Claimant, kinds: ClusterKind[]) => ReturnType<Discovery['readObjects']> {
  const progress = { kindsRead: 0, kinds: total, resources: 0 };
  scan.onProgress?.({ ...progress });

  async function readEverywhere(own: Claimant, kind: ClusterKind): Promise<Part[]> {
    const read = await Promise.all(
      (namespaces ?? [null]).map((namespace) => readKind({ ...scan, ...own }, kind, namespace)),
    );
    progress.kindsRead += 1;
    for (const { resources } of read) progress.resources += resources.length;
    scan.onProgress?.({ ...progress });
    return read;
  }

  return async (own, kinds) => {
    const parts = (await Promise.all(kinds.map((kind) => readEverywhere(own, kind)))).flat();
    const lists = parts.map((part) => part.resources);
    return {
      lists,
      // Many times as fast as `flatMap`, on long lists.
      resources: new Array<Resource>().concat(...lists),
      gaps: parts.flatMap((part) => part.gaps),
      unread: parts.flatMap((part) => part.unread),
    };
  };
}
