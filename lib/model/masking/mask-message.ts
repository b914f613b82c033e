import { MASK } from './mask-text';

/** What ASO, Kubernetes and Azure's client say in their own words. The only open parts are codes and objects' names. */
const KNOWN_PHRASES = [
  /The resource is in the process of being reconciled by the operator/,
  /The resource is being deleted/,
  /Progress is blocked until the owner is created/,
  /failed resolving (?:secret|config map|ARM IDs for) references/,
  /\b(?:Secret|ConfigMap|[A-Z][A-Za-z\d]{0,99}\.[a-z]{1,40}\.azure\.com) "[a-z\d.-]{1,253}" not found/,
  /does not contain key/,
  /which is not owned by/,
  /does not match parent subscription/,
  /no kind "[A-Z][A-Za-z\d]{0,99}" is registered for version/,
  /context deadline exceeded/,
  /\bRESPONSE [1-5]\d\d\b/,
  /\bERROR CODE: [A-Z][A-Za-z]{1,120}(?![\w+/=-])/,
  /\bAADSTS\d{5,7}\b/,
];
const KNOWN = new RegExp(KNOWN_PHRASES.map(({ source }) => source).join('|'), 'g');

/**
 * An error can quote any part of any secret in any encoding, also of one that we never see. So nothing is looked
 * for and taken out: the message is put together anew, from the phrases in it that are known.
 */
export function maskMessage(message: string): string {
  const known = [...new Set(message.match(KNOWN))].join('; ');
  const hasMore = /[^\s.;]/.test(message.replace(KNOWN, ''));
  return hasMore ? `${known} ${MASK}`.trimStart() : known;
}
