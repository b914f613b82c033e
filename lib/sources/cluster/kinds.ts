import type { GroupKind } from '../../model/group-kind';
import type { InstalledKind, Labels } from '../../model/installation';

export interface ClusterKind extends GroupKind {
  plural: string;
  served: string[];
  /** The storage version, then older ones under which objects may still be stored. */
  listAt: string[];
  /** Changes when the same stored objects may read differently. */
  revision: string;
}

export interface CrdIdentity {
  group: string;
  labels: Labels;
  webhookService: { name: string; namespace: string } | null;
}

export interface Crd extends ClusterKind, CrdIdentity {
  storedVersions: string[];
  caBundleLength: number;
  /** Only where the catalogue lacks them. */
  schemas?: InstalledKind;
}
