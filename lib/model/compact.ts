import { countResource } from './heap';
import type { Resource } from './resource';
import { setField, type JsonObject } from './util/json';
import { detached } from './util/words';

const SLOTS = 2 ** 15;
const MAX_SEEN_BYTES = 8 * 2 ** 20;
const FIELD_BYTES = 32;

/** The parts that were seen last, by their hash. One takes another's slot. */
const seen = new Array<unknown>(SLOTS).fill(undefined);
/** Roughly, since it was last emptied. Large parts of resources that are gone must not fill the memory. */
let seenBytes = 0;
/** Of what `share` returned last. As a second result, it would cost an object for each part. */
let lastHash = 0;

function mix(hash: number, more: number): number {
  return Math.imul(hash ^ more, 0x9e3779b1) ^ (hash >>> 15);
}

function slotOf(hash: number): number {
  lastHash = hash;
  return (hash ^ (hash >>> 16)) & (SLOTS - 1);
}

function keep(slot: number, part: unknown, bytes: number): unknown {
  seenBytes += bytes;
  return (seen[slot] = part);
}

function shareText(text: string): unknown {
  let hash = 1;
  for (let index = 0; index < text.length; index += 1) hash = mix(hash, text.charCodeAt(index));
  const slot = slotOf(hash);
  return seen[slot] === text ? seen[slot] : keep(slot, detached(text), text.length);
}

function hasItems(known: unknown, items: unknown[]): boolean {
  if (!Array.isArray(known) || known.length !== items.length) return false;
  for (let index = 0; index < items.length; index += 1)
    if (!Object.is(items[index], known[index])) return false;
  return true;
}

function shareList(list: unknown[]): unknown {
  const items = list.slice();
  let hash = 2;
  for (let index = 0; index < items.length; index += 1) {
    items[index] = share(items[index]);
    hash = mix(hash, lastHash);
  }
  const slot = slotOf(hash);
  return hasItems(seen[slot], items) ? seen[slot] : keep(slot, items, items.length * FIELD_BYTES);
}

/** In the same order, which shows in what is printed. */
function hasFields(known: unknown, keys: string[], values: unknown[]): boolean {
  if (typeof known !== 'object' || known === null || Array.isArray(known)) return false;
  let index = 0;
  for (const key in known)
    if (key !== keys[index] || !Object.is((known as JsonObject)[key], values[index++])) return false;
  return index === keys.length;
}

function shareObject(object: JsonObject): unknown {
  const keys = Object.keys(object);
  const values = Object.values(object);
  let hash = 3;
  let bytes = 0;
  for (let index = 0; index < keys.length; index += 1) {
    const { length } = keys[index] as string;
    values[index] = share(values[index]);
    hash = mix(mix(hash, length), lastHash);
    bytes += FIELD_BYTES + length;
  }
  const slot = slotOf(hash);
  if (hasFields(seen[slot], keys, values)) return seen[slot];
  const copy: JsonObject = {};
  for (let index = 0; index < keys.length; index += 1) setField(copy, keys[index] as string, values[index]);
  return keep(slot, copy, bytes);
}

function share(value: unknown): unknown {
  if (typeof value === 'string') return shareText(value);
  if (Array.isArray(value)) return shareList(value);
  if (typeof value === 'object' && value !== null) return shareObject(value as JsonObject);
  lastHash = Number(value) | 0;
  return value;
}

/**
 * An equal resource, in a third of the memory: its equal parts are one object, also with those of other resources.
 * So nobody may change any part of it.
 */
export function compact(resource: Resource): Resource {
  countResource();
  if (seenBytes > MAX_SEEN_BYTES) {
    seen.fill(undefined);
    seenBytes = 0;
  }
  // Spelt out, so that V8 gives all resources one layout, with these fields inside the object.
  const copy: JsonObject = {
    id: null,
    operator: null,
    origin: null,
    group: null,
    kind: null,
    namespace: null,
    name: null,
    version: null,
    otherVersions: null,
    validationErrors: null,
    unverifiedFields: null,
    owner: null,
    armId: null,
    azureName: null,
    health: null,
    lifecycle: null,
    managedBy: null,
    document: null,
  };
  for (const key in resource) copy[key] = share(resource[key as keyof Resource]);
  return copy as Resource;
}
