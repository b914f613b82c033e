import type { ResourceContext, Rule } from '../../../engine/operator';
import { isHelm } from '../../../engine/read/field-managers';
import { moveToAnotherVersion } from '../../../engine/rules/support/fixes';
import { HELM_3_RECORD, helmClientOf } from '../../../engine/rules/support/helm';
import { severityOfBreak } from '../../../engine/rules/support/timing';
import type { Observation } from '../../../model/finding';
import { mayBeAhead } from '../../../model/release';
import { neighboursOf, removalOf, rewriteManagedFields } from './support/records';

/** Where the object itself is still at the release's version, `version-removed` speaks for both. */
export function outdatedRelease({
  resource,
  catalogue,
}: ResourceContext): { version: string; removedIn: string } | null {
  const { helmVersion: version } = resource;
  const removedIn = version ? removalOf(catalogue.kind(resource), version) : null;
  return version && removedIn && helmClientOf(resource) !== null ? { version, removedIn } : null;
}

/** For a release that has moved without a trace, as Helm 3 does when it changes nothing else. */
function correctRecord(subject: ResourceContext, version: string): string[] {
  const { resource, installed } = subject;
  const entries = resource.fieldManagers?.filter((entry) => isHelm(entry) && entry.version === version) ?? [];
  const neighbours = installed === null ? undefined : neighboursOf(subject, installed);
  if (!neighbours || !resource.version || entries.length === 0) return [];
  const { group, name } = resource;
  return [rewriteManagedFields(neighbours, group, { entries, to: resource.version.version, name })];
}

function check(subject: ResourceContext): Observation[] {
  const outdated = outdatedRelease(subject);
  if (!outdated) return [];
  const { version, removedIn } = outdated;
  const isAhead = mayBeAhead(removedIn, subject);
  const move = moveToAnotherVersion({ ...subject, error: { version, from: removedIn } });
  const commands = correctRecord(subject, version);
  return [
    {
      severity: isAhead ? severityOfBreak(removedIn, subject) : 'blocker',
      release: isAhead ? removedIn : null,
      until: null,
      impact: 'apply',
      path: 'apiVersion',
      message: `Its Helm release still has API version ${version}, which ${removedIn} ${isAhead ? 'removes' : 'removed'}: no upgrade of the release works without that version.`,
      evidence: `Helm's last recorded write was at ${version}, and the object is at ${subject.resource.version?.version}. The release's Secret is never read.`,
      remedy:
        commands.length > 0
          ? `${move} ${HELM_3_RECORD} Only if helm get manifest no longer shows ${version}, correct Helm's record on the object:`
          : move,
      commands,
    },
  ];
}

export const helmReleaseOutdated: Rule = {
  id: 'helm-release-outdated',
  description: 'The object has left an API version that a release removes, but its Helm release has not.',
  check,
};
