import type { Catalogue } from '../../catalogue/catalogue';
import { catalogueFor } from '../../catalogue/for-inventory';
import type { Installation, VersionEvidence } from '../../model/installation';
import { isAboutInstallation, namespaceOfGap } from '../../model/gap-scope';
import { kindKey } from '../../model/group-kind';
import type { Gap, Inventory } from '../../model/inventory';
import { remember } from '../../model/util/collections';
import type { AllOperators } from '../../operators/operator';
import type { Access } from './permissions';

const RESTRICTED =
  'You see only what the cluster lets you list. The rest, the installation, and whatever could not be read are not covered.';
const SEARCHING =
  'The cluster is still being asked in which namespaces you may list, so more may appear. The installation, and whatever could not be read, are not covered.';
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

/** Of the namespaces that are open to them, a viewer learns what the server could not list. */
function gapsFor({ name, type, gaps, unread }: Inventory, { state, namespaces, open }: Access): Gap[] {
  const isAway = type === 'cluster' && gaps.some(({ reason }) => reason === 'unreachable');
  const away: Gap[] = isAway ? [{ reason: 'unreachable', subject: name, message: UNREACHABLE }] : [];
  if (state === 'failed')
    return isAway ? away : [{ reason: 'restricted', subject: name, message: UNCHECKED }];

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
  const message = state === 'searching' ? SEARCHING : RESTRICTED;
  // With `fullyVisible` and no resource, the viewer would be told that they may list nothing.
  const isKnown = state === 'confirmed' || namespaces.length > 0;
  return [
    { reason: 'restricted', subject: name, message, ...(isKnown && { fullyVisible }) },
    ...unlisted,
    ...away,
  ];
}

function teamsFor(
  { label, namespaces }: NonNullable<Inventory['teams']>,
  access: Access,
): Inventory['teams'] {
  const own = access.namespaces
    .filter((name) => name !== null)
    .filter((name) => Object.hasOwn(namespaces, name));
  return { label, namespaces: Object.fromEntries(own.map((name) => [name, namespaces[name] ?? null])) };
}

const everyKindOf = remember(({ kinds }: Catalogue) =>
  kinds.map(({ group, kind }) => ({ group, kind, namespace: null })),
);

/**
 * An inventory without its resources, which says nothing of those that the viewer may not see.
 * Each field is named, so that a new one stays hidden until someone decides otherwise.
 */
export function restrict(inventory: Inventory, own: Access, operators: AllOperators): Inventory {
  const { name, type, readAt, namespaces, access, installations, kubeVersion, teams } = inventory;
  const named = namespaces?.filter((namespace) => own.namespaces.includes(namespace));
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
      Object.entries(installations).map(([operator, whole]) => [operator, installationFor(whole)]),
    ),
    resources: [],
    managingObjects: [],
    // Any kind may hold more, so no owner is called missing, and no deletion is called safe.
    unread: operators.flatMap(({ catalogue }) => everyKindOf(catalogueFor(inventory, catalogue))),
    gaps: gapsFor(inventory, own),
    ...(teams && { teams: teamsFor(teams, own) }),
  };
}
