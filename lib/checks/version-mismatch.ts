import type { VersionClaim } from '../inventory/types';
import { EVIDENCE_NAMES } from '../inventory/names';
import { UNTIED_TO_A_RELEASE, type Observation, type Rule, type Subject } from './support/rule';
import { mayBeAhead } from './support/timing';

function witnessOf({ evidence, manager }: VersionClaim): string {
  return manager ? `${EVIDENCE_NAMES[evidence]} (${manager})` : EVIDENCE_NAMES[evidence];
}

function check({ resource, catalogue, installed }: Subject): Observation[] {
  const { version, otherVersions } = resource;
  if (!version || otherVersions.length === 0) return [];
  const versions = catalogue.kind(resource)?.versions;
  const [removed] = otherVersions.flatMap((claim) => {
    const until = versions?.get(claim.version)?.served.until;
    return until ? [{ name: claim.version, until }] : [];
  });

  const evidence = `${[version, ...otherVersions].map((claim) => `${claim.version} in ${witnessOf(claim)}`).join('; ')}.`;
  const remedy =
    'See which apiVersion your manifest has. An old record is harmless; but a kubectl write without a pinned version switches the object to another one, and applying the manifest again switches it back.';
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
