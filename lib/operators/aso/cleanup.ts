import type { Catalogue } from '../../catalogue/catalogue';
import type { Access } from '../../model/inventory';
import { kubectl } from '../../model/kubectl';
import { compareReleases, isAfter, laterOf } from '../../model/release';
import { literalSetting } from './cluster/deployment';
import { whyCrdsAreManual } from './installation';
import { SINCE } from './milestones';
import type { Outlook, Refusal } from './stored-versions';

/** How to get a stored version out of a CRD before a release refuses it. */
export interface Cleanup {
  /** The oldest asoctl that drops it. */
  asoctl: string;
  /** The first release of the operator on which that can run. */
  earliest: string;
  /** Whether the operator drops it by itself from then on. */
  isAutomatic: boolean;
}

function oldestCleaner({ kind, versions }: Refusal, { notes }: Catalogue): string | undefined {
  const since = versions.map(
    (version) =>
      notes.cleanups.find(
        ({ kinds, prefix }) => version.startsWith(prefix) && (kinds?.includes(kind.kind) ?? true),
      )?.since,
  );
  return since
    .filter((release) => release !== undefined)
    .sort(compareReleases)
    .at(-1);
}

export function cleanupFor(refusal: Refusal, { installation, installed, catalogue }: Outlook): Cleanup {
  const { kind, versions, lastRelease } = refusal;
  const asoctl = oldestCleaner(refusal, catalogue) ?? lastRelease;
  // Cleaning rewrites the objects under the storage version of the day, so that must be one that stays.
  const hubMoved =
    kind.storage[kind.storage.findLastIndex(([, hub]) => versions.includes(hub)) + 1]?.[0] ?? lastRelease;
  const byItself = [SINCE.automaticMigration, asoctl, hubMoved].reduce(laterOf);

  const mode = literalSetting(installation.operators[0]?.settings.AZURE_OPERATOR_MODE);
  const migrates = whyCrdsAreManual(installation, installed) === null && mode !== 'webhooks';
  const isInTime = !isAfter(byItself, lastRelease);
  return {
    asoctl,
    // An asoctl that is newer than the operator is known to work only on the release just before the refusal.
    earliest: isInTime ? byItself : lastRelease,
    isAutomatic: isInTime && migrates,
  };
}

/** asoctl has no flag for the context, so it gets a kubeconfig that holds this one alone. */
export function cleanCrdsCommand(access: Access | null): string {
  const clean = 'asoctl clean crds';
  if (!access?.context) return clean;
  const config = kubectl(access, null, 'config', 'view', '--minify', '--flatten');
  return `(config=$(mktemp) && trap 'rm -f "$config"' EXIT && ${config} >"$config" && KUBECONFIG="$config" ${clean})`;
}
