import type { Catalogue } from '../../catalogue/catalogue';
import { catalogueFor } from '../../catalogue/for-inventory';
import type { Installation, OtherInstallation, ReleaseSign } from '../../model/installation';
import type { Gap, Inventory, Resource } from '../../model/inventory';
import { OPERATORS } from '../../cli/operators';

const RESTRICTED =
  'You see only what the cluster lets you list. The rest, the installation, and whatever could not be read are not covered.';
const UNCHECKED = 'The cluster could not be asked what you may list, so nothing is shown.';

/** The release is needed to judge anything. One that is inferred from objects' labels would tell of those objects. */
function releaseAlone(signs: ReleaseSign[]): ReleaseSign[] {
  return signs
    .slice(0, 1)
    .filter(({ from }) => from !== 'object-label')
    .map((sign) => ({ ...sign, subject: 'the operator' }));
}

/** Kubernetes shows a CRD's schemas to everyone who is signed in. */
function installationFor({ signs, schemas }: Installation): Installation {
  return {
    signs: releaseAlone(signs),
    crds: null,
    ...(schemas && { schemas }),
    operators: [],
    webhookServices: [],
    caBundleLength: 0,
    capzSign: null,
    leftovers: [],
    namespacePolicies: {},
  };
}

/**
 * An inventory that says nothing of what is left out of `visible`, which is null where permissions are unknown.
 * Each field is named, so that a new one stays hidden until someone decides otherwise.
 */
export function restrict(inventory: Inventory, visible: Resource[] | null, catalogue: Catalogue): Inventory {
  const { name, type, readAt, namespaces, access, installation, otherInstallations, kubeVersion } = inventory;
  const gap: Gap = { reason: 'restricted', subject: name, message: visible ? RESTRICTED : UNCHECKED };
  const others = Object.entries(otherInstallations ?? {}).map(
    ([operator, { signs }]): [string, OtherInstallation] => [
      operator,
      { signs: releaseAlone(signs), floatingTags: [] },
    ],
  );
  return {
    name,
    type,
    readAt,
    namespaces,
    access,
    kubeVersion,
    reader: null,
    filesRead: null,
    installation: installation && installationFor(installation),
    otherInstallations: Object.fromEntries(others),
    resources: visible ?? [],
    producerObjects: [],
    // Any kind may hold more, so no owner is called missing, and no deletion is called safe.
    unread: OPERATORS.flatMap(({ kinds }) => kinds(catalogueFor(inventory, catalogue))).map(
      ({ group, kind }) => ({
        group,
        kind,
        namespace: null,
      }),
    ),
    gaps: [gap],
  };
}
