import { describeName, type Build, type ObjectName } from '../build';

/** In place of what a generator learns only in the cluster, or from a service. */
export const UNKNOWN = '${generated}';

export function holdsUnknown(value: unknown): boolean {
  return JSON.stringify(value ?? null).includes(UNKNOWN);
}

export function noteUnknown(applicationSet: ObjectName, build: Build): null {
  build.unread.push({
    address: describeName(applicationSet),
    what: 'the Applications that depend on clusters, pull requests or other data outside Git',
    advice:
      'To check them, save the output of argocd appset generate FILE -o yaml in the repository, check it there, and accept this source.',
  });
  return null;
}
