import type { Kind } from '../../../../catalogue/kind';
import type { CheckedSource } from '../../../../engine/check';
import { kubectl } from '../../../../model/kubectl';
import type { UpgradeStep } from '../../../../model/plan';
import type { ValidationError, Resource } from '../../../../model/resource';
import { stableId } from '../../../../model/stable-id';

const FOLDER_ID_LENGTH = 8;
const MAX_NAME_IN_FILE = 100;

export interface Member {
  resource: Resource;
  kind: Kind;
  /** `managedclusters.v1api20231001.containerservice.azure.com/aks`: a write at any other version changes `originalVersion`. */
  pinned: string;
  /** Where it is saved. */
  file: string;
  /** Its ownerReferences that ASO will not write again, such as CAPZ's. */
  keptOwners: object[];
  /** What the upgrade cannot read in it. */
  breaks: ValidationError[];
}

/** A resource that must be deleted, and all that could go with it. They share a namespace. */
export interface Subtree {
  /** Owners come first. */
  members: Member[];
  folder: string;
  kubectl: (...args: string[]) => string;
}

export interface Candidate {
  resource: Resource;
  version: string | null;
  breaks: ValidationError[];
}

export function createSubtree(
  candidates: Candidate[],
  upgrade: UpgradeStep,
  { catalogue, inventory: { access } }: CheckedSource,
): Subtree {
  const folder = `aso-ready-saved-${stableId(upgrade.to, ...candidates.map(({ resource }) => resource.id)).slice(0, FOLDER_ID_LENGTH)}`;
  const exported = new Set(
    candidates.flatMap(({ resource }) =>
      resource.lifecycle.exports.map(({ kind, name }) => `${kind}/${name}`),
    ),
  );
  const members = candidates.flatMap(({ resource, version, breaks }, index) => {
    const kind = catalogue.kind(resource);
    const file = `${folder}/${index + 1}-${resource.kind}-${resource.name.slice(0, MAX_NAME_IN_FILE)}.json`;
    const keptOwners = resource.lifecycle.ownerLinks
      .filter((link) => !catalogue.kind(link) && !exported.has(`${link.kind}/${link.name}`))
      .map(({ group, version, controller, ...link }) => ({
        apiVersion: group ? `${group}/${version}` : version,
        ...link,
        ...(controller && { controller }),
      }));
    if (!kind) return [];
    return {
      resource,
      kind,
      pinned: `${kind.plural}.${version}.${kind.group}/${resource.name}`,
      file,
      keptOwners,
      breaks,
    };
  });
  const namespace = candidates[0]?.resource.namespace ?? null;
  return { members, folder, kubectl: (...args) => kubectl(access, namespace, ...args) };
}
