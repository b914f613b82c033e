import type { VersionEvidence } from './installation';
import type { Evidence, Location, ManagedBy, Resource } from './resource';

export const EVIDENCE_NAMES: Record<Evidence, string> = {
  manifest: 'the manifest',
  'original-version': 'spec.originalVersion',
  'stored-object': 'the stored object',
  'last-applied': 'the last-applied annotation',
  'managed-fields': 'managedFields',
  'metadata-name': 'metadata.name',
};

type Named = Pick<Resource, 'kind' | 'namespace' | 'name'>;

/** `ManagedCluster team-a/aks`. */
export function displayName({ kind, namespace, name }: Named): string {
  return `${kind} ${namespace === null ? '' : `${namespace}/`}${name}`;
}

/** The same, with `(aks.yaml:3)` for a manifest. */
export function displayNameAndPlace({ location, ...named }: Named & { location?: Location }): string {
  return `${displayName(named)}${location ? ` (${location.file}:${location.line})` : ''}`;
}

/** `v2.7.0 on the image of the Deployment in capz-system`. */
export function describeVersionEvidence({ from, release, subject }: VersionEvidence): string {
  return `${release} on the ${from === 'image' ? 'image' : 'label'} of ${subject}`;
}

const TOOL_NAMES: Partial<Record<ManagedBy['tool'], string>> = { flux: 'Flux ', 'argo-cd': 'Argo CD ' };

/** `Flux Kustomization flux-system/apps`. */
export function describeManagedBy(managedBy: ManagedBy): string {
  return `${TOOL_NAMES[managedBy.tool] ?? ''}${displayName(managedBy)}`;
}

/** A manifest without a namespace lands in `default`, unless its tool says otherwise. */
export function namespaceOf({ namespace }: { namespace: string | null }): string {
  return namespace ?? 'default';
}
