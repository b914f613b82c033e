import type { Resource } from '../../../model/resource';
import { isHelm } from '../../read/field-managers';

/** Seen with Helm itself: `keep` counts only if the object has it before the upgrade, and the new chart has it too. */
export const HELM_CAUTION =
  'Use Helm 3, or 4.1.1 or later: Helm 4.0.0 to 4.1.0 delete an object whose apiVersion changes, and ASO then deletes it in Azure. ' +
  'If you cannot be sure which runs, first add the annotation helm.sh/resource-policy: keep to it in the chart, in an upgrade of its own, and leave it there.';

export const HELM_3_RECORD =
  'Helm 3 records a move only once an upgrade changes something else in the object, such as a label.';

/** Who keeps a Helm release of it, or may. Argo CD keeps none: it only renders a chart. */
export function helmClientOf({ managedBy, isFromChart, fieldManagers }: Resource): 'helm' | 'flux' | null {
  if (managedBy.some(({ tool, kind }) => tool === 'flux' && kind === 'HelmRelease')) return 'flux';
  if (managedBy.some(({ tool }) => tool === 'argo-cd')) return null;
  if (managedBy.some(({ kind }) => kind === 'Helm release')) return 'helm';
  if (managedBy.some(({ tool }) => tool === 'flux')) return null;
  return isFromChart || managedBy.some(({ tool }) => tool === 'helm') || fieldManagers?.some(isHelm)
    ? 'helm'
    : null;
}

/** Every piece of advice that changes an apiVersion goes through here. */
export function withHelmCaution(resource: Resource, advice: string): string {
  return helmClientOf(resource) === 'helm' ? `${HELM_CAUTION} ${advice}` : advice;
}

export interface ReleaseMove {
  from: string;
  to: string;
  removedIn: string;
  /** Whether the release can still be upgraded as it is. */
  isInTime: boolean;
}

/** Helm builds the objects of its stored manifest before any upgrade, and fails on a version that is not served. */
export function moveTheRelease(
  { group, kind }: Resource,
  { from, to, removedIn, isInTime }: ReleaseMove,
): string {
  if (isInTime)
    return `Its Helm release must move before ${removedIn}: afterwards no upgrade of it works, even with the corrected chart, until helm mapkubeapis has mapped ${from} to ${to}.`;
  const [deprecatedAPI, newAPI] = [from, to].map((name) => `apiVersion: ${group}/${name}\nkind: ${kind}\n`);
  // The plugin wants a release of Kubernetes that the cluster has reached.
  const mapfile = JSON.stringify({ mappings: [{ deprecatedAPI, newAPI, removedInVersion: 'v1.16' }] });
  return (
    `From ${removedIn}, a Helm release that still has ${from} cannot be upgraded, even with the corrected chart. ` +
    `Repair it with helm mapkubeapis RELEASE --namespace NAMESPACE --mapfile FILE, where FILE holds ${mapfile} (the text must be as in helm get manifest). ` +
    'Then upgrade with one more change to the object, such as a label, or Helm may not write it.'
  );
}
