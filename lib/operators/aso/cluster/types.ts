import * as z from 'zod';
import { maskManagedBy } from '../../../model/managed-by';
import { managedBySchema } from '../../../model/resource';
import { text, textOrNull } from '../../../model/shapes';
import { DEPLOYMENT_NAME } from '../keys';

export const SETTING_NAMES = [
  'AZURE_OPERATOR_MODE',
  'AZURE_SYNC_PERIOD',
  'DEFAULT_RECONCILE_POLICY',
  'TLS_MIN_VERSION',
] as const;

/** A literal value, or where it would be: Secrets and ConfigMaps are never read. */
const setting = z.union([
  z.object({ value: text }),
  z.object({ holder: z.enum(['secret', 'configmap']), name: text, key: text }),
]);

export const deploymentSchema = z.object({
  // Snapshots before format 3 looked for no other.
  name: text.default(DEPLOYMENT_NAME),
  namespace: text,
  image: textOrNull,
  labels: z.record(text, text),
  /** Null where the flag is absent. */
  crdPattern: textOrNull,
  crdManagement: textOrNull,
  settings: z.partialRecord(z.enum(SETTING_NAMES), setting.optional()),
  hasRollingUpdate: z.boolean(),
  isServerSideApplied: z.boolean(),
  /** Whether its kube-rbac-proxy comes from another registry than upstream's default. */
  hasOwnProxyImage: z.boolean().optional(),
  managedBy: z.array(managedBySchema.overwrite(maskManagedBy)),
});

export const webhookServiceSchema = z.object({
  name: text,
  namespace: text,
  state: z.enum(['ready', 'missing', 'no-endpoints', 'foreign-endpoints']),
});

export type SettingName = (typeof SETTING_NAMES)[number];
export type Setting = z.infer<typeof setting>;
export type OperatorDeployment = z.infer<typeof deploymentSchema>;
export type WebhookService = z.infer<typeof webhookServiceSchema>;
