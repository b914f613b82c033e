import type { Conventions, Kind } from '../../catalogue/kind';
import { dateOf } from '../../catalogue/versions';
import type { GroupKind } from '../../model/group-kind';
import { lifecycleOf } from '../../model/lifecycle';
import type { OwnerReference } from '../../model/resource';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { azureNameOf, impliedAzureName } from './azure-name';
import { exportsOf, readDetails } from './details';
import { DISTRIBUTION } from './distribution';
import { ANNOTATIONS, FIELD_MANAGER, WEBHOOK_SERVICE } from './keys';

const DATED_VERSION = /^v(1api)?\d{8}(preview)?(storage)?$/;

/** Whether a later release could add it. ASO gives `v1api<date>` a twin `v<date>`, but never goes back to an older date. */
function couldBeNewVersion(version: string, { versions }: Kind): boolean {
  if (!DATED_VERSION.test(version)) return /^v\d$/.test(version);
  const isTwin = versions.get(version.replace(/^v/, 'v1api'))?.served.until === null;
  return isTwin || [...versions.keys()].every((known) => dateOf(known) <= dateOf(version));
}

/** The name under which ASO goes on reconciling an alpha or beta version once that is removed. */
export function rewriteOf(version: string): string | null {
  if (version === 'v1beta1') return 'v1';
  const rewritten = version.replace(/^v1(alpha1api|beta)(?=\d{8})/, 'v1api');
  return rewritten === version ? null : rewritten;
}

/** From `spec.owner` alone: the owner labels are cut short, and `ownerReferences` may never be written. */
function ownerOf(object: JsonObject, kind: Kind | undefined): OwnerReference | null {
  const owner = asObject(asObject(object.spec).owner);
  const armId = asText(owner.armId);
  if (armId) return { armId };

  const name = asText(owner.name);
  if (!name) return null;
  if (kind?.owner && kind.owner !== 'any') return { group: kind.owner.group, kind: kind.owner.kind, name };
  return { group: asText(owner.group) ?? '', kind: asText(owner.kind) ?? '', name };
}

export const CAPZ_GROUP = 'infrastructure.cluster.x-k8s.io';

const HOST_KIND = /^AzureASOManaged(Cluster|ControlPlane|MachinePool)(Template)?$/;

export function isCapzHost({ group, kind }: GroupKind): boolean {
  return group === CAPZ_GROUP && HOST_KIND.test(kind);
}

export const CONVENTIONS: Conventions = {
  // The group's suffix alone proves nothing: other projects use `azure.com` too.
  isOwnApi: (group, version) => group.includes('.azure.') && DATED_VERSION.test(version),
  ownVersion: /v(?:1api|1beta|1alpha1api)?\d{8}(?:preview)?(?:storage)?/,
  versionPrefix: /v1api|v1(?:beta|alpha1api)\d{8}/,
  couldBeNewVersion,
  rewriteOf,
  isHost: isCapzHost,
  hasOriginalVersion: true,
  fieldManager: FIELD_MANAGER,
  defaultedName: { field: 'azureName', nameOf: impliedAzureName },
  policyAnnotation: ANNOTATIONS.reconcilePolicy,
  webhookService: WEBHOOK_SERVICE,
  distribution: DISTRIBUTION,
  describe: (document, object, kind) => ({
    owner: ownerOf(document, kind),
    armId:
      asText(asObject(asObject(document.metadata).annotations)[ANNOTATIONS.resourceId]) ??
      asText(asObject(document.status).id),
    azureName: kind ? azureNameOf(document, kind) : null,
    // Exports that the written version has no place for are made all the same.
    lifecycle: lifecycleOf(object, exportsOf(object.spec)),
    details: readDetails(object),
  }),
};
