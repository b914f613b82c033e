import { catalogueFor } from '../../catalogue/for-inventory';
import type { Installation, VersionEvidence } from '../../model/installation';
import type { Gap, Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { AllOperators } from '../../operators/operator';

const RESTRICTED =
  'You see only what the cluster lets you list. The rest, the installation, and whatever could not be read are not covered.';
const UNCHECKED = 'The cluster could not be asked what you may list, so nothing is shown.';

/** The release is needed to check anything. One that is inferred from objects' labels would tell of those objects. */
function releaseAlone(versionEvidence: VersionEvidence[]): VersionEvidence[] {
  return versionEvidence
    .slice(0, 1)
    .filter(({ from }) => from !== 'object-label')
    .map((evidence) => ({ ...evidence, subject: 'the operator' }));
}

/** Kubernetes shows a CRD's schemas to everyone who is signed in. */
function installationFor({ versionEvidence, schemas }: Installation): Installation {
  return { versionEvidence: releaseAlone(versionEvidence), crds: null, ...(schemas && { schemas }) };
}

/**
 * An inventory that says nothing of what is left out of `visible`, which is null where permissions are unknown.
 * Each field is named, so that a new one stays hidden until someone decides otherwise.
 */
export function restrict(
  inventory: Inventory,
  visible: Resource[] | null,
  operators: AllOperators,
): Inventory {
  const { name, type, readAt, namespaces, access, installations, kubeVersion } = inventory;
  const gap: Gap = { reason: 'restricted', subject: name, message: visible ? RESTRICTED : UNCHECKED };
  return {
    name,
    type,
    readAt,
    namespaces,
    access,
    kubeVersion,
    reader: null,
    filesRead: null,
    installations: Object.fromEntries(
      Object.entries(installations).map(([operator, own]) => [operator, installationFor(own)]),
    ),
    resources: visible ?? [],
    managingObjects: [],
    // Any kind may hold more, so no owner is called missing, and no deletion is called safe.
    unread: operators
      .flatMap(({ catalogue }) => catalogueFor(inventory, catalogue).kinds)
      .map(({ group, kind }) => ({
        group,
        kind,
        namespace: null,
      })),
    gaps: [gap],
  };
}
