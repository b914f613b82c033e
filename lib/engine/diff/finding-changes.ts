import type { DiffFinding, ResourcePair, SourceDiff } from '../../model/diff';
import { compareFindings, SEVERITIES, type Finding } from '../../model/finding';
import type { Inventory } from '../../model/inventory';
import { HEALTH_PATH } from '../../model/keys';
import { installedIn } from '../../model/operators';
import { crosses } from '../../model/release';
import { alreadyInvalid } from '../rules/already-invalid';
import { toDiffResource } from './pair-resources';

type Entry = { finding: Finding; pair: ResourcePair | undefined };
type Keyed = Map<string, Entry>;
type Checked = { inventory: Inventory; findings: Finding[] };

/** A finding's id holds the source's name. One on an object that only one side could see is left out. */
function keyed(findings: Finding[], pairs: ResourcePair[], side: 'old' | 'current'): Keyed {
  const positions = new Map(pairs.map((pair, position) => [pair[side]?.id, position]));
  const result: Keyed = new Map();
  for (const finding of findings.toSorted(compareFindings)) {
    const { resource, rule, path, subject, release } = finding;
    const position = resource === null ? -1 : positions.get(resource);
    if (position === undefined) continue;
    const key = JSON.stringify([position, rule, path, resource === null && [subject, release]]);
    if (!result.has(key)) result.set(key, { finding, pair: pairs[position] });
  }
  return result;
}

function toDiffFinding({ finding, pair }: Entry, isNew: boolean): DiffFinding {
  const { id, rule, severity, release, subject, path, message, waiver } = finding;
  const isRegression = isNew && severity === 'blocker' && !waiver;
  const resource = pair ? toDiffResource(pair.latest) : null;
  return { id, rule, severity, isRegression, release, resource, subject, path, message, waiver };
}

function fieldOf({ finding, pair }: Entry): string | null {
  return pair ? JSON.stringify([pair.latest.id, finding.path]) : null;
}

/** As with a baseline, a finding that has grown worse is new. So is a blocker that the upgrade ran into. */
export function findingChanges(
  old: Checked,
  current: Checked,
  pairs: ResourcePair[],
  operator: string,
): SourceDiff['findings'] {
  const [before, after] = [keyed(old.findings, pairs, 'old'), keyed(current.findings, pairs, 'current')];
  const installed = installedIn(old.inventory, operator);
  const target = installedIn(current.inventory, operator);
  const hasComeTrue = ({ severity, release }: Finding): boolean =>
    severity === 'blocker' && release !== null && target !== null && crosses(release, { installed, target });
  const isNew = ([key, { finding }]: [string, Entry]): boolean => {
    const earlier = before.get(key)?.finding;
    return (
      !earlier ||
      SEVERITIES.indexOf(finding.severity) < SEVERITIES.indexOf(earlier.severity) ||
      hasComeTrue(finding)
    );
  };
  // What was not mended in time only changes its rule.
  const invalidFields = new Set(
    [...after.values()].filter(({ finding }) => finding.rule === alreadyInvalid.id).map(fieldOf),
  );
  const showsInstallation = Boolean(current.inventory.installations[operator]?.crds);
  const isGone = ([key, entry]: [string, Entry]): boolean =>
    !after.has(key) && (entry.pair ? !invalidFields.has(fieldOf(entry)) : showsInstallation);
  // What was ready and is no longer is among the changes of the objects.
  const isToldAlready = ([, { finding, pair }]: [string, Entry]): boolean =>
    finding.path === HEALTH_PATH && pair?.old?.health?.state === 'ready';
  return {
    gone: [...before].filter(isGone).map(([, entry]) => toDiffFinding(entry, false)),
    new: [...after]
      .filter((entry) => isNew(entry) && !isToldAlready(entry))
      .map(([, entry]) => toDiffFinding(entry, true)),
  };
}
