import type { ValidationError, Resource } from './resource';

/** Whether it is about the name or the namespace, which the tools that deploy an object often set. */
export function isAboutIdentity({ path: [top, field] }: Pick<ValidationError, 'path'>): boolean {
  return top === 'metadata' && (field === 'name' || field === 'namespace');
}

export function isAboutAField({ problem }: ValidationError): boolean {
  return problem !== 'version' && problem !== 'kind';
}

/** Whether it is an object as a cluster stores it, live or dumped, and not one that is yet to be applied. */
export function isStored({ version }: Resource): boolean {
  return version?.evidence !== 'manifest';
}
