import type { ResourceContext, Rule } from '../../../engine/operator';
import { HELM_3_RECORD, helmClientOf, withHelmCaution } from '../../../engine/rules/support/helm';
import { UNTIED_TO_A_RELEASE, type Observation } from '../../../model/finding';
import { EVIDENCE_NAMES } from '../../../model/names';
import { mayBeAhead } from '../../../model/release';
import type { Resource, VersionClaim } from '../../../model/resource';
import { outdatedRelease } from './helm-release-outdated';

function witnessOf({ evidence, manager }: VersionClaim): string {
  return manager ? `${EVIDENCE_NAMES[evidence]} (${manager})` : EVIDENCE_NAMES[evidence];
}

const SWITCHES =
  'A kubectl write without a pinned version switches the object to another one, and applying the manifest again switches it back.';

function remedyFor(resource: Resource): string {
  if (helmClientOf(resource) === null) return `See which apiVersion your manifest has. ${SWITCHES}`;
  return withHelmCaution(
    resource,
    `See which apiVersion helm get manifest shows. The release must move before that version is removed, or no upgrade of it works until helm mapkubeapis has repaired it. ${HELM_3_RECORD}`,
  );
}

function check(subject: ResourceContext): Observation[] {
  const { resource, catalogue, installed } = subject;
  const { version } = resource;
  const reportedApart = outdatedRelease(subject)?.version;
  const otherVersions = resource.otherVersions.filter((claim) => claim.version !== reportedApart);
  if (!version || otherVersions.length === 0) return [];
  const versions = catalogue.kind(resource)?.versions;
  const [removed] = otherVersions.flatMap((claim) => {
    const until = versions?.get(claim.version)?.served.until;
    return until ? [{ name: claim.version, until }] : [];
  });

  const evidence = `${[version, ...otherVersions].map((claim) => `${claim.version} in ${witnessOf(claim)}`).join('; ')}.`;
  const remedy = remedyFor(resource);
  const shared = { ...UNTIED_TO_A_RELEASE, path: 'apiVersion', evidence, remedy };
  if (!removed)
    return [{ ...shared, severity: 'info', message: 'It has been written at more than one API version.' }];

  const isAhead = mayBeAhead(removed.until, { installed });
  const message = `It was also written at ${removed.name}, which ${removed.until} ${isAhead ? 'removes' : 'removed'}. A manifest that still says so fails to apply.`;
  return [
    { ...shared, severity: 'warning', release: isAhead ? removed.until : null, impact: 'apply', message },
  ];
}

export const versionMismatch: Rule = {
  id: 'version-mismatch',
  description: 'last-applied or managedFields names another API version than the one that ASO uses.',
  check,
};
