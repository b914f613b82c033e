import type { GroupKind } from '../catalogue/format';
import type { InstalledSchemas } from '../catalogue/installed-release';
import type { Producer } from './producers';

export type Labels = Record<string, string>;

export interface ReleaseSign {
  from: 'image' | 'deployment-label' | 'crd-label' | 'object-label';
  release: string;
  subject: string;
}

export interface InstalledCrd extends GroupKind {
  plural: string;
  served: string[];
  /** Every version under which an object has ever been stored, unless it was cleaned away. */
  storedVersions: string[];
}

export const SETTING_NAMES = [
  'AZURE_OPERATOR_MODE',
  'AZURE_SYNC_PERIOD',
  'DEFAULT_RECONCILE_POLICY',
  'TLS_MIN_VERSION',
] as const;

export type SettingName = (typeof SETTING_NAMES)[number];

/** A literal value, or where it would be: Secrets and ConfigMaps are never read. */
export type Setting = { value: string } | { holder: 'secret' | 'configmap'; name: string; key: string };

export interface OperatorDeployment {
  name: string;
  namespace: string;
  image: string | null;
  labels: Labels;
  /** Null where the flag is absent. */
  crdPattern: string | null;
  crdManagement: string | null;
  settings: Partial<Record<SettingName, Setting>>;
  hasRollingUpdate: boolean;
  isServerSideApplied: boolean;
  /** Whether its kube-rbac-proxy comes from another registry than upstream's default. */
  hasOwnProxyImage?: boolean;
  producers: Producer[];
}

export interface WebhookService {
  name: string;
  namespace: string;
  state: 'ready' | 'missing' | 'no-endpoints' | 'foreign-endpoints';
}

export interface Installation {
  /** What the cluster says of its release, the most trusted first. */
  signs: ReleaseSign[];
  /** Null when they could not be read. */
  crds: InstalledCrd[] | null;
  /** Only where the catalogue lacks them. */
  schemas?: InstalledSchemas;
  /** The one that owns the CRDs comes first. */
  operators: OperatorDeployment[];
  webhookServices: WebhookService[];
  /** The length of the webhooks' CA bundle, in base64. */
  caBundleLength: number;
  /** What shows that Cluster API Provider Azure installed it, if anything. */
  capzSign: string | null;
  /** The CRDs of ASO v1. */
  leftovers: string[];
  /** The reconcile-policy annotation of each namespace that could be read. */
  namespacePolicies: Record<string, string | null>;
}

/** Of an operator other than ASO. */
export interface OtherInstallation {
  /** The one that counts comes first. */
  signs: ReleaseSign[];
  /** The Deployments whose image is pinned neither to a release nor to a digest. */
  floatingTags: { subject: string; tag: string }[];
}

/** The release that the surest sign names. */
export function installedIn({ installation }: { installation: Installation | null }): string | null {
  return installation?.signs[0]?.release ?? null;
}
