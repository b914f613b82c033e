import type { Catalogue } from '../catalogue/catalogue';
import type { GroupKind } from '../catalogue/format';
import type { InstallationSubject, Rule, Subject, Upgrade } from '../engine/operator';
import type { Producer } from '../model/producers';
import type { Gap, Inventory, Location, Resource, UnreadKind } from '../model/inventory';
import type { Reach } from '../engine/ownership/cascade';
import type { Owner } from '../engine/ownership/resolve';
import type { Choice } from '../model/options';
import type { FieldPath } from '../model/util/field-path';
import type { JsonObject } from '../model/util/json';
import type { ApiClient } from '../sources/cluster/client';
import type { ClusterKind, Crd } from '../sources/cluster/crds';
import type { LiveSource } from '../engine/read/read-resource';

export interface ManifestSource {
  source: string;
  location: Location;
  /** The file's line for a field, or for a line within the text that the field holds. */
  lineOf: (path: FieldPath, within?: number) => number;
}

/** What an operator gets to look at a cluster with. */
export interface Survey {
  client: ApiClient;
  catalogue: Catalogue;
  namespaces: string[] | null;
  /** The operator's own. Empty where it is not installed. */
  kinds: ClusterKind[];
  /** Every project's; null when they could not be listed. */
  everyCrd: Crd[] | null;
  /** Lists `kinds`, and passes each object to `readLive`. `lists` has the resources again, as they were listed. */
  readObjects: () => Promise<Pick<Inventory, 'resources' | 'gaps' | 'unread'> & { lists: Resource[][] }>;
}

export interface OperatorUpgrade extends Upgrade {
  /** How the installed release is known. */
  evidence: string | null;
}

/** What a rule may know of a source. `installed` and `target` are ASO's, and `own` is its operator's. */
export interface SourceSubject extends Upgrade {
  own: Upgrade;
  inventory: Inventory;
  catalogue: Catalogue;
  /** Null for manifests, and where ASO was not found. */
  installationSubject: InstallationSubject | null;
  /** From `--kube-version`, or else the cluster. */
  kubeVersion: string | null;
  reachOf: (resource: Resource) => Reach;
}

export type ResourceSubject = SourceSubject & Subject;

/** A tie that is not ownership in Azure: it shapes the tree and the advice, and no ARM path. */
export interface Link {
  /** What it stands under, unless its owner stands under the same. */
  above: Resource | null;
  /** For a resource that has no owner in Azure. */
  owner?: Owner;
  /** In place of what its metadata claims. */
  producers?: Producer[];
  /** Where a change to it belongs, if that was read, and what to say of making one there. */
  fix?: { place: Resource | null; advice: string };
}

export interface Consequences {
  resources: Resource[];
  unread: UnreadKind[];
}

export interface Operator {
  /** As in `--target name@1.2`. */
  name: string;
  title: string;
  /** The possible targets, oldest first. */
  releases: (catalogue: Catalogue) => string[];

  /** Every kind of its own that is known. */
  kinds: (catalogue: Catalogue) => GroupKind[];
  /** Whether an API may hold kinds of its own. */
  hasApi: (group: string, version: string, catalogue: Catalogue) => boolean;
  /** Whether to list a kind, found by its CRD or, where those cannot be read, in such an API. */
  hasKind: (kind: ClusterKind | Crd, catalogue: Catalogue) => boolean;
  /** Both judge and then mask: what they return holds no secret. */
  readLive: (object: JsonObject, origin: LiveSource, catalogue: Catalogue) => Resource[];
  readManifest: (object: JsonObject, origin: ManifestSource, catalogue: Catalogue) => Resource;
  /** For objects whose schemas are not in the catalogue: what of a stored one may be shown. */
  maskDocument?: (object: JsonObject) => JsonObject;
  /** Its objects, and whatever else it needs from a cluster. */
  survey: (survey: Survey) => Promise<Partial<Inventory>>;

  /** Null where a source has nothing of it; it then has no say in that source's report. */
  upgradeOf: (inventory: Inventory, choice: Choice, catalogue: Catalogue) => OperatorUpgrade | null;
  sourceRules: Rule<SourceSubject>[];
  /** They see every resource, whichever operator read it. */
  resourceRules: Rule<ResourceSubject>[];
  /** What could not be judged, and what is out of scope. Of ASO's resources, only the `doubtful` can leave a gap. */
  coverage: (
    subject: SourceSubject,
    doubtful: Resource[],
    choice: Choice,
  ) => { gaps: Gap[]; notices: string[] };

  /** Every resource whose findings depend on other objects must have one. */
  links?: (inventory: Inventory) => Map<Resource, Link>;
  /** What it deletes when a resource goes. Null where that is not known. */
  deletes?: (resource: Resource, inventory: Inventory, own: Upgrade) => Consequences | null;
}

/** The operators that a source has. */
export type Upgrades = Map<Operator, OperatorUpgrade>;
