import { posix } from 'node:path';
import { repositoryKey } from './address';
import type { Gap } from './inventory';
import { compareText } from './util/collections';
import { listSome } from './util/words';

const USES_SHOWN = 5;

/** A repository's own address ends where a clone's would, or on these hosts after its owner and name. */
const PROJECT =
  /^(?:\w+:\/\/(?:github\.com|raw\.githubusercontent\.com|bitbucket\.org)\/[^/]+\/[^/]+|.*?\/_git\/[^/]+|.*?[^:/](?=\.git(?:\/|$)|\/\/|\/-\/))/i;

/** `uses` read "the chart redis", and `advice` is a sentence. */
export function unreadGap(subject: string, uses: string[], advice: string): Gap {
  const distinct = [...new Set(uses)].sort(compareText);
  const accept = `If it has no bearing on ASO resources, accept ${projectOf(subject)} under unreadSources in .aso-ready.yaml.`;
  const message = `Not read: ${describeUses(distinct)}. ${advice} ${accept}`;
  return { reason: 'unread-source', subject, message, uses: distinct, advice };
}

export function describeUses(uses: string[]): string {
  return listSome(uses, USES_SHOWN);
}

/** What was left out on purpose. What failed can never be accepted. */
export function isUnread({ reason }: { reason: string }): boolean {
  return reason === 'unread-source';
}

/** The prefix to accept an address by: its project where that can be told, and else all of it. */
export function projectOf(address: string): string {
  return PROJECT.exec(address)?.[0] ?? address;
}

/** What is no URL, such as `Secret flux-system/values`, has a space. */
function folderOf(address: string): string {
  const key = /\s/.test(address) ? address : repositoryKey(address).replace(/\.git(?=\/)/, '');
  return posix.normalize(`${key}/`);
}

/** On a path boundary, and whichever way either is cloned. */
export function isUnder(prefix: string, address: string): boolean {
  return folderOf(address).startsWith(folderOf(prefix));
}
