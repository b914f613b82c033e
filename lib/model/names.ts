import type { ReleaseSign } from './installation';
import type { Producer } from './producers';
import type { Evidence, Location } from './inventory';

export const EVIDENCE_NAMES: Record<Evidence, string> = {
  manifest: 'the manifest',
  'original-version': 'spec.originalVersion',
  'stored-object': 'the stored object',
  'last-applied': 'the last-applied annotation',
  'managed-fields': 'managedFields',
  'metadata-name': 'metadata.name',
};

interface Named {
  kind: string;
  namespace: string | null;
  name: string;
}

/** `ManagedCluster team-a/aks`. */
export function displayName({ kind, namespace, name }: Named): string {
  return `${kind} ${namespace === null ? '' : `${namespace}/`}${name}`;
}

/** The same, with `(aks.yaml:3)` for a manifest. */
export function displayNameAndPlace({ location, ...named }: Named & { location?: Location }): string {
  return `${displayName(named)}${location ? ` (${location.file}:${location.line})` : ''}`;
}

/** `v2.7.0 on the image of the Deployment in capz-system`. */
export function describeSign({ from, release, subject }: ReleaseSign): string {
  return `${release} on the ${from === 'image' ? 'image' : 'label'} of ${subject}`;
}

/** How the installed release is known, if it is. */
export function describeReleaseEvidence(
  from: string | undefined,
  sign: ReleaseSign | undefined,
): string | null {
  if (from) return 'given with --from';
  return sign ? describeSign(sign) : null;
}

const TOOL_NAMES: Partial<Record<Producer['tool'], string>> = { flux: 'Flux ', 'argo-cd': 'Argo CD ' };

/** `Flux Kustomization flux-system/apps`. */
export function describeProducer(producer: Producer): string {
  return `${TOOL_NAMES[producer.tool] ?? ''}${displayName(producer)}`;
}

/** A manifest without a namespace lands in `default`, unless its tool says otherwise. */
export function namespaceOf({ namespace }: { namespace: string | null }): string {
  return namespace ?? 'default';
}
