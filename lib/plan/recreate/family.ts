import { quote } from 'shlex';
import { covers } from '../../catalogue/release';
import { kindKey } from '../../catalogue/format';
import type { Kind } from '../../catalogue/kind';
import { kubectl } from '../../inventory/kubectl';
import { displayName } from '../../inventory/names';
import { stableId } from '../../inventory/stable-id';
import type { Rejection, Resource, UnreadKind } from '../../inventory/types';
import type { Assessment } from '../../report/assessment';
import type { Leg } from '../types';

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
  breaks: Rejection[];
}

/** A resource that must be deleted, and all that could go with it. They share a namespace. */
export interface Family {
  /** Owners come first. */
  members: Member[];
  folder: string;
  kubectl: (...args: string[]) => string;
}

export interface Candidate {
  resource: Resource;
  version: string | null;
  breaks: Rejection[];
}

export function sourceObstacles(
  root: Resource,
  unread: UnreadKind[],
  { from }: Leg,
  { inventory }: Assessment,
): string[] {
  if (root.origin === 'manifest')
    return ['manifests do not show what the object owns in a cluster; run aso-ready plan on the cluster'];
  return [
    ...(from === null ? ['the installed release is not known; give it with --from'] : []),
    ...(inventory.installation?.crds
      ? []
      : ['the CRDs could not be read, so it may own objects of kinds that were not seen']),
    ...unread.map((kind) => `${kindKey(kind)} could not be listed, and it may own some`),
  ];
}

export function memberObstacles(
  { resource, version }: Candidate,
  { from }: Leg,
  { catalogue }: Assessment,
): string[] {
  const served = catalogue.kind(resource)?.versions.get(version ?? '')?.served;
  if (resource.lifecycle.isTerminating) return [`${displayName(resource)} is being deleted already`];
  return served && from !== null && covers(served, from)
    ? []
    : [`${displayName(resource)} is not known to be at a version that ${from} serves`];
}

export function createFamily(
  candidates: Candidate[],
  leg: Leg,
  { catalogue, inventory: { access } }: Assessment,
): Family {
  const folder = `aso-ready-saved-${stableId(leg.to, ...candidates.map(({ resource }) => resource.id)).slice(0, FOLDER_ID_LENGTH)}`;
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

/** Each command runs only if the one before it succeeded. */
export function chain(commands: string[]): string {
  return commands.join(' &&\n');
}

/** A test that says why it stops the chain. */
export function orStop(test: string, message: string): string {
  return `{ ${test} || { echo ${quote(message)} >&2; false; }; }`;
}
