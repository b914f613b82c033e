import { z } from 'zod';
import type {
  Installation,
  InstalledCrd,
  OperatorDeployment,
  OtherInstallation,
  ReleaseSign,
  WebhookService,
} from '../../model/installation';
import { DEPLOYMENT_NAME } from '../../operators/aso/keys';
import { installedSchemasSchema } from './installed-schemas-schema';
import { producerSchema } from './resource-schema';
import { groupKind, release, text, textOrNull, type ShapeOf } from './shape';

const sign = z.object({
  from: z.enum(['image', 'deployment-label', 'crd-label', 'object-label']),
  release,
  subject: text,
} satisfies ShapeOf<ReleaseSign>);

const crd = z.object({
  ...groupKind,
  plural: text,
  served: z.array(text),
  storedVersions: z.array(text),
} satisfies ShapeOf<InstalledCrd>);

const setting = z
  .union([
    z.object({ value: text }),
    z.object({ holder: z.enum(['secret', 'configmap']), name: text, key: text }),
  ])
  .optional();

const operator = z.object({
  // No other name was looked for before this was stored.
  name: text.default(DEPLOYMENT_NAME),
  namespace: text,
  image: textOrNull,
  labels: z.record(text, text),
  crdPattern: textOrNull,
  crdManagement: textOrNull,
  settings: z.object({
    AZURE_OPERATOR_MODE: setting,
    AZURE_SYNC_PERIOD: setting,
    DEFAULT_RECONCILE_POLICY: setting,
    TLS_MIN_VERSION: setting,
  } satisfies ShapeOf<OperatorDeployment['settings']>),
  hasRollingUpdate: z.boolean(),
  isServerSideApplied: z.boolean(),
  hasOwnProxyImage: z.boolean().optional(),
  producers: z.array(producerSchema),
} satisfies ShapeOf<OperatorDeployment>);

const webhookService = z.object({
  name: text,
  namespace: text,
  state: z.enum(['ready', 'missing', 'no-endpoints', 'foreign-endpoints']),
} satisfies ShapeOf<WebhookService>);

export const installationSchema = z.object({
  signs: z.array(sign),
  crds: z.array(crd).nullable(),
  schemas: installedSchemasSchema.optional(),
  operators: z.array(operator),
  webhookServices: z.array(webhookService),
  caBundleLength: z.number(),
  capzSign: textOrNull,
  leftovers: z.array(text),
  namespacePolicies: z.record(text, textOrNull),
} satisfies ShapeOf<Installation>);

export const otherInstallationSchema = z.object({
  signs: z.array(sign),
  floatingTags: z.array(z.object({ subject: text, tag: text })),
} satisfies ShapeOf<OtherInstallation>);
