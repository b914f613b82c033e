import type { Catalogue } from '../../catalogue/catalogue';
import { createInventory } from '../../inventory/create';
import type { Gap, Inventory } from '../../inventory/types';
import { maskText } from '../../masking/mask-text';
import { isAsoCrd, NOT_INSTALLED, releaseSigns } from '../../operators/aso/detection';
import { unknownKindGap } from '../../operators/aso/gaps';
import { USUAL_NAMESPACES } from '../../operators/aso/keys';
import { UserError } from '../../shared/user-error';
import { asApiError } from './api-error';
import { createClient } from './client';
import { crdName, listCrds, type ClusterKind, type Crd } from './crds';
import { findDeployments } from './deployments';
import { discoverKinds, listApiGroups, type ApiGroup } from './discovery';
import type { Connection } from './kubeconfig';
import { absentNamespaceGaps } from './namespaces';
import { readKind, type Scan } from './objects';

interface FoundKinds {
  kinds: ClusterKind[];
  crds: Crd[];
  gaps: Gap[];
}

async function findKinds({ client, catalogue }: Scan, groups: ApiGroup[]): Promise<FoundKinds> {
  const { rows, error } = await listCrds(client);
  if (!error) {
    const crds = rows.filter(isAsoCrd);
    // A CRD that lost its labels, with no webhook named either, still holds objects that the catalogue can judge.
    const kinds = rows.filter((crd) => isAsoCrd(crd) || catalogue.kind(crd));
    return { kinds, crds, gaps: [] };
  }
  const { kinds, gaps } = await discoverKinds(client, groups, catalogue);
  const message = `The CRDs could not be listed: ${error.message}. Kinds were matched from API discovery instead.`;
  const subject = 'customresourcedefinitions.apiextensions.k8s.io';
  return { kinds, crds: [], gaps: [{ reason: 'crds-unreadable', subject, message }, ...gaps] };
}

async function scanCluster(
  scan: Scan,
  groups: ApiGroup[],
  namespaces: string[] | null,
): Promise<Partial<Inventory>> {
  const { kinds, crds, gaps } = await findKinds(scan, groups);
  if (kinds.length === 0) return { gaps: [...gaps, NOT_INSTALLED] };

  const operatorNamespaces = crds.flatMap(({ webhookService }) => webhookService?.namespace ?? []);
  const [deployments, parts] = await Promise.all([
    findDeployments(scan.client, [...operatorNamespaces, ...USUAL_NAMESPACES, ...(namespaces ?? [])]),
    Promise.all(
      kinds.flatMap((kind) => (namespaces ?? [null]).map((namespace) => readKind(scan, kind, namespace))),
    ),
  ]);
  const resources = parts.flatMap((part) => part.resources);
  const unread = parts.flatMap((part) => part.unread);
  const unknownKinds = kinds
    .filter((kind) => !scan.catalogue.kind(kind))
    .map((kind) => unknownKindGap(crdName(kind)));
  return {
    installation: { signs: releaseSigns(deployments, crds, resources) },
    resources,
    unread,
    gaps: [
      ...gaps,
      ...parts.flatMap((part) => part.gaps),
      ...unknownKinds,
      ...(await absentNamespaceGaps(scan.client, namespaces ?? [], [...resources, ...unread])),
    ],
  };
}

/** Throws a UserError when the cluster cannot be reached at all; any later failure is a gap. */
export async function readCluster(
  connection: Connection,
  namespaces: string[] | null,
  catalogue: Catalogue,
): Promise<Inventory> {
  const { name, server } = connection;
  const client = createClient(connection);
  try {
    const groups = await listApiGroups(client).catch((error: unknown) => {
      throw new UserError(
        `Cannot read the cluster ${name} at ${maskText(server)}: ${asApiError(error).message}`,
      );
    });
    const content = await scanCluster({ client, catalogue, source: name }, groups, namespaces);
    return createInventory({ name, type: 'cluster', namespaces, ...content });
  } finally {
    client.close();
  }
}
