import * as z from 'zod';
import type { Catalogue } from '../catalogue/catalogue';
import type { Drift } from '../catalogue/drift';
import { splitApiVersion } from '../model/group-kind';
import type { Installation } from '../model/installation';
import type { Inventory } from '../model/inventory';
import type { Operators } from '../model/operators';
import type { Resource } from '../model/resource';
import type { LiveSource, ManifestSource } from '../model/source-object';
import type { JsonObject } from '../model/util/json';
import type { ClusterKind, Crd, CrdIdentity } from './cluster/kinds';
import type { ApiClient } from './cluster/list';

/** What an operator gets to look at a cluster with. */
export interface Discovery {
  client: ApiClient;
  catalogue: Catalogue;
  namespaces: string[] | null;
  /** The label whose value on each namespace goes into the inventory's `teams`. */
  teamLabel?: string;
  /** The operator's own. Empty where it is not installed. */
  kinds: ClusterKind[];
  /** Every project's; null when they could not be listed. */
  everyCrd: Crd[] | null;
  /** Lists `kinds`, and passes each object to `readLive`. `lists` has the resources again, as they were listed. */
  readObjects: () => Promise<Pick<Inventory, 'resources' | 'gaps' | 'unread'> & { lists: Resource[][] }>;
}

/** What a source asks of an operator. `defineOperator` fills in what a catalogue alone can answer. */
export interface OperatorReader {
  name: string;
  catalogue: Catalogue;
  /** Set by `withTeamLabel`. */
  teamLabel?: string;
  /** Whether an API may hold kinds to list. */
  hasApi: (group: string, version: string) => boolean;
  /** Whether to list a kind, found by its CRD or, where those cannot be read, in such an API. */
  hasKind: (kind: ClusterKind | Crd, catalogue: Catalogue) => boolean;
  /** The release that a CRD is labelled with. */
  crdRelease: (crd: CrdIdentity) => string | null;
  /** Its objects, and whatever else it needs from a cluster. */
  discover: (discover: Discovery) => Promise<Partial<Inventory>>;
  /** Both validate and then mask: what they return holds no secret. */
  readLive: (object: JsonObject, origin: LiveSource, catalogue: Catalogue) => Resource[];
  readManifest: (object: JsonObject, origin: ManifestSource, catalogue: Catalogue) => Resource;

  /** How a snapshot stores a resource's `details`, and the installation. Parsing masks them. */
  detailsSchema: z.ZodType;
  installationSchema: z.ZodType<Installation>;
  /** What of a stored object may be shown. */
  maskDocument: (resource: Resource, catalogue: Catalogue) => JsonObject;
  /** A stored inventory, as a catalogue that knows other releases checks it. */
  recheck: (inventory: Inventory, drift: Drift, catalogue: Catalogue) => Inventory;
}

export type Readers = Operators<OperatorReader>;

/** The operator beside the main one whose API this is. */
export function otherOperatorOf(apiVersion: string, [, ...others]: Readers): OperatorReader | undefined {
  const { group, version } = splitApiVersion(apiVersion);
  return others.find(({ hasApi }) => hasApi(group, version));
}
