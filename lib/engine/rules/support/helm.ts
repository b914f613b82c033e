import { isStored } from '../../../model/predicates';
import type { Resource } from '../../../model/resource';
import type { Advice } from '../../advice';
import type { ResourceContext } from '../../operator';
import { isHelm } from '../../read/field-managers';

const UNSAFE_HELM = 'Helm 4.0.0 to 4.1.0';

/** In a few words, for any fix that carries one of the two warnings below. */
export function helmCautionIn(fix: string): string | undefined {
  return fix.includes(UNSAFE_HELM)
    ? `Avoid ${UNSAFE_HELM}: they delete an object whose apiVersion changes.`
    : undefined;
}

/** Seen with Helm itself: `keep` counts only if the object has it before the upgrade, and the new chart has it too. */
export function helmCaution({ afterDeletion }: Advice): string {
  return (
    `Use Helm 3, or 4.1.1 or later: ${UNSAFE_HELM} delete an object whose apiVersion changes, and ${afterDeletion}. ` +
    'If you cannot be sure which runs, first add the annotation helm.sh/resource-policy: keep to it in the chart, in an upgrade of its own, and leave it there.'
  );
}

export const SHORT_HELM_CAUTION = `If Helm applies it, avoid ${UNSAFE_HELM}, which delete an object whose apiVersion changes.`;

export const HELM_3_RECORD =
  'Helm 3 records a move only once an upgrade changes something else in the object, such as a label.';

function isGitOps({ tool }: Resource['managedBy'][number]): boolean {
  return tool === 'flux' || tool === 'argo-cd';
}

/** Who keeps a Helm release of it, or may. Argo CD keeps none: it only renders a chart. */
export function helmClientOf({ managedBy, isFromChart, fieldManagers }: Resource): 'helm' | 'flux' | null {
  if (managedBy.some(({ tool, kind }) => tool === 'flux' && kind === 'HelmRelease')) return 'flux';
  // A label of Argo CD's may be a leftover.
  if (managedBy.some(({ kind }) => kind === 'Helm release')) return 'helm';
  if (managedBy.some(isGitOps)) return null;
  return isFromChart || managedBy.some(({ tool }) => tool === 'helm') || fieldManagers?.some(isHelm)
    ? 'helm'
    : null;
}

type Subject = Pick<ResourceContext, 'resource' | 'operator'>;

/** Every piece of advice that changes an apiVersion has `caution` before it and `hint` after it. */
export function helmCautions({ resource, operator }: Subject): { caution: string; hint: string } {
  if (helmClientOf(resource) === 'helm') return { caution: helmCaution(operator.advice), hint: '' };
  // Helm marks what it has applied, but nothing shows what will apply a manifest.
  const isManifest = resource.origin === 'manifest' || !isStored(resource);
  return { caution: '', hint: isManifest && !resource.managedBy.some(isGitOps) ? SHORT_HELM_CAUTION : '' };
}

export function withHelmCaution(subject: Subject, advice: string): string {
  const { caution, hint } = helmCautions(subject);
  return `${caution} ${advice} ${hint}`.trim();
}

interface ReleaseMove {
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
