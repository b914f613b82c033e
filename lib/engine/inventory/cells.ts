import type { Kind } from '../../catalogue/kind';
import { comparePreference, dateOf, versionsServedBy } from '../../catalogue/versions';
import { UNKNOWN, type Cell, type Column } from '../../model/columns';
import { MASK } from '../../model/masking/mask-text';
import type { Resource } from '../../model/resource';
import { compareText } from '../../model/util/collections';
import { asObject, asText } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import type { SourceContext } from '../operator';

export const NONE: Cell = { value: null };

const NOT_IN_FILES = 'A manifest does not say. Run this on the cluster.';
const NOT_IN_AZURE = 'The object has no ARM ID yet. kubectl describe says what it waits for.';
const FILLED_IN = 'It is a variable, or is masked. Look at the manifest.';
const NO_VERSION = 'Nothing on the object records it. Look at its manifest.';
const NO_KIND = 'The catalogue does not know this kind. Look at its CRD.';
const NO_DATE = 'What was read has no creationTimestamp. If that is a snapshot, take a new one.';
const NO_STATUS = 'It has no Ready condition. See whether its operator runs, and watches its namespace.';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

export function unknown(note: string): Cell {
  return { value: UNKNOWN, note };
}

function literal(text: string): Cell {
  return isVariable(text) || text.includes(MASK) ? unknown(FILLED_IN) : { value: text };
}

function isPreview(version: string): boolean {
  // An operator's own early prefix, as in v1beta20210501, says nothing of Azure's API.
  return /preview|(alpha|beta)\d?$/.test(version);
}

export function versionCells(
  { version, host }: Resource,
  kind: Kind | undefined,
  release: string,
): Pick<Record<Column, Cell>, 'apiVersion' | 'newestApiVersion' | 'stability' | 'removedIn'> {
  const written = version?.version;
  const missing = host === undefined ? unknown(NO_VERSION) : NONE;
  const served = kind ? versionsServedBy(kind, release).map(({ name }) => name) : [];
  served.sort(comparePreference);
  if (written && isPreview(written)) served.sort((left, right) => compareText(dateOf(right), dateOf(left)));
  const ofKind = (value: string | null | undefined): Cell =>
    kind ? { value: value ?? null } : host === undefined ? unknown(NO_KIND) : NONE;
  return {
    apiVersion: written ? { value: written } : missing,
    newestApiVersion: ofKind(served[0]),
    stability: written ? { value: isPreview(written) ? 'preview' : 'stable' } : missing,
    removedIn: written ? ofKind(kind?.versions.get(written)?.served.until) : missing,
  };
}

/** A subnet lies where its network does. A resource group's location says nothing of what is in it. */
export function regionCell(resource: Resource, { ownerGraph, catalogue }: SourceContext): Cell {
  let holder = resource;
  for (;;) {
    const location = asText(asObject(holder.document.spec).location);
    if (location)
      return isVariable(location) || location === MASK
        ? literal(location)
        : { value: location.toLowerCase().replaceAll(' ', '') };
    const depthOf = (each: Resource): number => catalogue.kind(each)?.armType?.split('/').length ?? 0;
    if (depthOf(holder) <= 2) return NONE;
    const parent = ownerGraph.get(holder)?.parent;
    if (!parent || depthOf(parent) >= depthOf(holder))
      return unknown('It lies where its owner does, which was not read. Look at that.');
    holder = parent;
  }
}

export function armCells(
  { armId, origin }: Resource,
  path: string | null,
): Pick<Record<Column, Cell>, 'subscription' | 'resourceGroup' | 'armId'> {
  if (path === null) return { subscription: NONE, resourceGroup: NONE, armId: NONE };
  const open = unknown(origin === 'manifest' ? NOT_IN_FILES : NOT_IN_AZURE);
  function segment(pattern: RegExp): Cell {
    const text = pattern.exec(path ?? '')?.[1];
    // Without a scope that begins at the root, nothing is known of what is above.
    if (text === undefined) return path?.startsWith('/') ? NONE : open;
    return /^\{\w+\}$/.test(text) ? open : literal(text.toLowerCase());
  }
  return {
    subscription: segment(/^\/subscriptions\/([^/]+)/i),
    resourceGroup: segment(/^\/subscriptions\/[^/]+\/resourceGroups\/([^/]+)/i),
    armId: armId === null ? open : { value: armId },
  };
}

export function statusCells(
  { health, lifecycle: { createdAt, isTerminating }, origin, host }: Resource,
  readAt: string,
): Pick<Record<Column, Cell>, 'health' | 'age' | 'created'> {
  const absent = host !== undefined ? NONE : unknown(origin === 'manifest' ? NOT_IN_FILES : NO_DATE);
  const elapsed = Math.max(0, Date.parse(readAt) - Date.parse(createdAt ?? readAt));
  const [unit, length] = UNITS.find(([, size]) => elapsed >= size) ?? UNITS[2];
  const detail = isTerminating ? 'being deleted' : health?.state === 'ready' ? null : health?.reason;
  return {
    health: health
      ? {
          value: health.state === 'ready' ? 'healthy' : health.state,
          ...(detail && { detail }),
          ...(health.state === 'unknown' && { note: NO_STATUS }),
        }
      : origin === 'manifest'
        ? absent
        : NONE,
    age: createdAt ? { value: `${Math.floor(elapsed / length)}${unit}` } : absent,
    created: createdAt ? { value: createdAt } : absent,
  };
}
