import { catalogueFor } from '../../catalogue/for-inventory';
import type { Installation, VersionEvidence } from '../../model/installation';
import { isAboutInstallation, namespaceOfGap } from '../../model/gap-scope';
import { kindKey } from '../../model/group-kind';
import type { Gap, Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { AllOperators } from '../../operators/operator';

const RESTRICTED =
  'You see only what the cluster lets you list. The rest, the installation, and whatever could not be read are not covered.';
const UNCHECKED = 'The cluster could not be asked what you may list, so nothing is shown.';
const UNREACHABLE = 'aso-ready gets no answer from this cluster, so what it holds now could not be read.';

/** The release is needed to check anything. One that is inferred from objects' labels would tell of those objects. */
function releaseAlone(versionEvidence: VersionEvidence[]): VersionEvidence[] {
  return versionEvidence
    .slice(0, 1)
    .filter(({ from }) => from !== 'object-label')
    .map((evidence) => ({ ...evidence, subject: 'the operator' }));
}

/** Kubernetes shows a CRD's schemas to everyone who is signed in. */
function installationFor({ versionEvidence, schemas }: Installation): Installation {
  return { versionEvidence: releaseAlone(versionEvidence), crds: null, ...(schemas && { schemas }) };
}

/** `open` are the namespaces in which the viewer may list every kind. Of those they learn what the server could not list. */
function gapsFor({ name, type, gaps, unread }: Inventory, isConfirmed: boolean, open: string[]): Gap[] {
  const isAway = type === 'cluster' && gaps.some(({ reason }) => reason === 'unreachable');
  const away: Gap[] = isAway ? [{ reason: 'unreachable', subject: name, message: UNREACHABLE }] : [];
  if (!isConfirmed) return isAway ? away : [{ reason: 'restricted', subject: name, message: UNCHECKED }];

  const hiding = gaps.filter((gap) => !isAboutInstallation(gap, false));
  const fullyVisible = open.filter((own) => !hiding.some((gap) => (namespaceOfGap(gap) ?? own) === own));
  const unlisted = open.flatMap((own) =>
    unread
      .filter(({ namespace }) => (namespace ?? own) === own)
      .map((kind): Gap => ({
        reason: 'unreadable',
        subject: kindKey(kind),
        message: `Listing failed in namespace ${own}. Whoever runs aso-ready can see why.`,
      })),
  );
  return [{ reason: 'restricted', subject: name, message: RESTRICTED, fullyVisible }, ...unlisted, ...away];
}

function teamsFor(
  { label, namespaces }: NonNullable<Inventory['teams']>,
  visible: Resource[],
): Inventory['teams'] {
  const own = new Set(visible.map(({ namespace }) => namespace));
  return {
    label,
    namespaces: Object.fromEntries(Object.entries(namespaces).filter(([name]) => own.has(name))),
  };
}

/**
 * An inventory that says nothing of what is left out of `visible`, which is null where permissions are unknown.
 * Each field is named, so that a new one stays hidden until someone decides otherwise.
 */
export function restrict(
  inventory: Inventory,
  visible: Resource[] | null,
  operators: AllOperators,
  openNamespaces: string[] = [],
): Inventory {
  const { name, type, readAt, namespaces, access, installations, kubeVersion, teams } = inventory;
  const own = new Set([...openNamespaces, ...(visible ?? []).map(({ namespace }) => namespace)]);
  const named = namespaces?.filter((namespace) => own.has(namespace));
  return {
    name,
    type,
    readAt,
    namespaces: named?.length ? named : null,
    access,
    kubeVersion,
    reader: null,
    filesRead: null,
    installations: Object.fromEntries(
      Object.entries(installations).map(([operator, own]) => [operator, installationFor(own)]),
    ),
    resources: visible ?? [],
    managingObjects: [],
    // Any kind may hold more, so no owner is called missing, and no deletion is called safe.
    unread: operators
      .flatMap(({ catalogue }) => catalogueFor(inventory, catalogue).kinds)
      .map(({ group, kind }) => ({
        group,
        kind,
        namespace: null,
      })),
    gaps: gapsFor(inventory, visible !== null, openNamespaces),
    ...(teams && { teams: teamsFor(teams, visible ?? []) }),
  };
}
