import { valueAtRelease } from '../../../catalogue/kind';
import { withoutStorageSuffix } from '../../../catalogue/versions';
import { noteOnRemoval } from '../../../engine/rules/support/notes';
import { crdName, kindKey } from '../../../model/group-kind';
import { displayName } from '../../../model/names';
import { isAfter, parseRelease } from '../../../model/release';
import { defineIndex } from '../../../model/resource-index';
import { memoize } from '../../../model/util/collections';
import { listSome } from '../../../model/util/words';
import { cleanCrdsCommand, cleanupFor, type Cleanup } from '../cleanup';
import { asoDetailsOf } from '../details';
import { defineInstallationRule, type InstallationContext } from '../installation';
import { SINCE } from '../milestones';
import { forecastRefusals, type Refusal } from '../stored-versions';
import { lookAtSetting } from './support/settings';

const NAMES_SHOWN = 5;

const byKind = defineIndex((resource) => (resource.host === undefined ? [kindKey(resource)] : []));

/** The migration waits until the running release has reconciled every object of the kind. */
function holdUps({ kind }: Refusal, { resources, installed }: InstallationContext): string {
  if (installed === null || isAfter(SINCE.automaticMigration, installed)) return '';
  const isBehind = memoize((label: string | null | undefined) => parseRelease(label ?? '') !== installed);
  const behind = byKind
    .find(resources, kindKey(kind))
    .filter((resource) => isBehind(asoDetailsOf(resource).lastReconciled));
  return behind.length > 0
    ? ` These hold it up, since ${installed} has not reconciled them: ${listSome(behind.map(displayName), NAMES_SHOWN)}.`
    : ' No object that was read holds it up.';
}

function wayThrough(
  refusal: Refusal,
  { asoctl, earliest, isAutomatic }: Cleanup,
  context: InstallationContext,
): string {
  const { release, lastRelease } = refusal;
  const { installed, installation } = context;
  const span = earliest === lastRelease ? lastRelease : `any of ${earliest} to ${lastRelease}`;
  const byHand = `run \`asoctl clean crds\` of asoctl ${asoctl} or later while the operator is on ${span}; it needs the running webhook.`;
  if (installed !== null && isAfter(installed, lastRelease)) {
    return `The upgrade to ${release} did not finish. The way through is to ${byHand} Other CRDs may be on the new release already, so back the cluster up before you take the operator back. Never delete the CRD: that deletes its objects.`;
  }
  return [
    isAutomatic
      ? `Either wait on ${span} until the operator, which checks hourly, has cleared it, or ${byHand}${holdUps(refusal, context)}`
      : `No operator clears it in time, so ${byHand}`,
    installation.capzEvidence &&
      !isAfter(SINCE.capzMigration, release) &&
      'From 1.25, CAPZ tries this in an init container; check that it did.',
    'Never delete the CRD or edit its status instead: objects would be lost.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Nothing for an upgrade that has stopped halfway, which needs every word. */
function shortWay(
  refusal: Refusal,
  { asoctl, earliest }: Cleanup,
  { installed }: InstallationContext,
): string {
  const { lastRelease } = refusal;
  if (installed !== null && isAfter(installed, lastRelease)) return '';
  const span = earliest === lastRelease ? lastRelease : `any of ${earliest} to ${lastRelease}`;
  return `While ASO is on ${span}, run \`asoctl clean crds\` (asoctl ${asoctl} or later).`;
}

function evidenceOf({ kind, versions, isProjected, installedIn }: Refusal): string {
  if (!isProjected)
    return `status.storedVersions names ${versions.join(' and ')}. That counts even with no objects.`;
  const stores = kind.storage.find(([, hub]) => versions.includes(hub))?.[0];
  const cause = installedIn
    ? `${installedIn} installs the CRD${isAfter(SINCE.crdPattern, installedIn) ? '' : ', which --crd-pattern matches'}`
    : `${stores} stores under that version`;
  return `The cluster does not show this yet. But as you upgrade a minor at a time, ${cause}, and status.storedVersions keeps ${versions.join(' and ')}.`;
}

/** Cleaning rewrites objects under the storage version, so it cannot clear that one. Only a fork's is dropped outright. */
function isForksHub(
  { kind, versions, lastRelease }: Refusal,
  { installation }: InstallationContext,
): boolean {
  return (
    installation.schemas !== undefined && versions.includes(valueAtRelease(kind.storage, lastRelease) ?? '')
  );
}

const problem =
  "{release} {drops} the stored version {versions} of the CRD {subject}: the API server refuses the CRD's update, and the operator crash-loops.";

export const storedVersionRemoved = defineInstallationRule({
  id: 'stored-version-removed',
  description:
    "A release drops a version that a CRD's `status.storedVersions` names, today or after an upgrade on the way.",
  severity: 'by release',
  impact: 'operator',
  path: 'status.storedVersions',
  isPerRelease: true,
  hasOwnStep: true,
  order: -2,
  example: {
    before: 'storedVersions: [OLD_VERSION, NEW_VERSION] # asoctl changes it, never you',
    after: 'storedVersions: [NEW_VERSION]',
  },
  messages: {
    stored: {
      title: "{release} {fails} on a CRD's old stored version",
      caution: 'Never delete the CRD or edit its status: its objects would be lost.',
      shortFix: '{shortFix}',
      problem,
      fix: '{wayThrough} {modeCheck}',
    },
    storageOfFork: {
      title: "{release} {fails} on a CRD's old stored version",
      caution: 'Never delete the CRD or edit its status: its objects would be lost.',
      problem,
      fix: "It is the CRD's storage version, so asoctl cannot clear it. Stay on a build that serves it, or first move to one that stores under a version that {release} serves. Never delete the CRD or edit its status: objects would be lost.",
    },
  },
  check: (context) =>
    forecastRefusals(context).map((refusal) => {
      const { kind, release, versions, isConfirmed } = refusal;
      const facts = {
        severity: isConfirmed ? undefined : ('warning' as const),
        release,
        subject: crdName(kind),
        evidence: evidenceOf(refusal),
        note: noteOnRemoval(context.catalogue, kind, release, withoutStorageSuffix(versions[0] ?? '')),
      };
      const values = {
        fails: isConfirmed ? 'crash-loops' : 'may crash-loop',
        drops: isConfirmed ? 'drops' : 'probably drops',
        versions: versions.join(' and '),
      };
      if (isForksHub(refusal, context)) return { ...facts, messageId: 'storageOfFork', values };

      const cleanup = cleanupFor(refusal, context);
      const [operator] = context.installation.operators;
      // Only an operator that watches resources migrates them.
      const showMode =
        cleanup.isAutomatic && operator
          ? lookAtSetting(operator, 'AZURE_OPERATOR_MODE', context.access).commands
          : [];
      const modeCheck =
        showMode.length > 0 &&
        'Waiting works only if AZURE_OPERATOR_MODE, which the second command shows, is unset or includes watchers.';
      return {
        ...facts,
        messageId: 'stored',
        window: { from: cleanup.earliest, before: release },
        commands: [cleanCrdsCommand(context.access), ...showMode],
        values: {
          ...values,
          wayThrough: wayThrough(refusal, cleanup, context),
          modeCheck,
          shortFix: shortWay(refusal, cleanup, context),
        },
      };
    }),
});
