import type { Tree } from '../../model/base';
import type { Finding } from '../../model/finding';
import type { Gap, Inventory } from '../../model/inventory';
import type { Releases, UpgradeOptions } from '../../model/options';
import { isAfter } from '../../model/release';
import { uniqueBy } from '../../model/util/collections';
import { count } from '../../model/util/words';
import { checkSource, type CheckedSource } from '../check';
import { resourceChanges } from '../diff/resource-changes';
import type { Checkers } from '../operator';
import { changeFinding } from './change-findings';
import { hasFailedBuild, type Lineage } from './lineage';
import type { PinChange } from './pin-change';

export interface Comparison {
  /** The revision, for people. */
  ref: string;
  trees: [base: Tree, head: Tree];
  options: UpgradeOptions;
  operators: Checkers;
}

export interface CheckedChange {
  /** With the findings on what has changed. */
  checked: CheckedSource;
  lineage: Lineage;
  /** Whether the pin has changed, so that it was checked as that upgrade. */
  isUpgrade: boolean;
  isMigration: boolean;
}

/** The upgrade that a change of the pin stands for. */
export function releasesOf(pins: PinChange | null, { from, target }: Releases): Releases | null {
  return pins?.to ? { from: from ?? pins.from.release, target: target ?? pins.to.release } : null;
}

function pinGaps(pins: PinChange | null, { ref, options: { from, target } }: Comparison): Gap[] {
  if (pins && !pins.to && !from) {
    const message = `${ref} pins ${pins.from.release} and this change pins none, so it may be an upgrade. Pin one release, or give it with --from.`;
    return [{ reason: 'installed-unknown', subject: 'the pinned release', message }];
  }
  if (!pins?.to || !target || !isAfter(pins.to.release, target)) return [];
  const message = `This change pins ${pins.to.release}, and what breaks after --target ${target} was not checked. Leave --target out.`;
  return [{ reason: 'downgrade', subject: target, message }];
}

/** Under a changed pin, the base's is the installed release. */
function withPins(
  current: Inventory,
  pins: PinChange | null,
  notices: string[],
  comparison: Comparison,
): Inventory {
  const { filesRead, gaps } = current;
  const others = current.pins?.filter(({ operator }) => operator !== pins?.from.operator) ?? [];
  const said = pins?.to
    ? [
        `This change moves the pin from ${pins.from.release} to ${pins.to.release} (${pins.to.file}:${pins.to.line}), so all that the upgrade breaks counts as new.`,
      ]
    : [];
  return {
    ...current,
    ...(pins?.to && { pins: [{ ...pins.from, file: `${comparison.ref}:${pins.from.file}` }, ...others] }),
    gaps: [...gaps, ...pinGaps(pins, comparison)],
    filesRead: filesRead && { ...filesRead, notices: [...said, ...notices, ...(filesRead.notices ?? [])] },
  };
}

export function checkChange(
  current: Inventory,
  lineage: Lineage,
  pins: PinChange | null,
  comparison: Comparison,
): CheckedChange {
  const { ref, options, operators } = comparison;
  const isUpgrade = Boolean(pins?.to);
  const deployed = [...lineage.origins].filter(([resource]) => !lineage.leftovers.has(resource));
  const compared = deployed.map(([resource, origin]) => {
    const { changes, uncompared } = resourceChanges(origin, { resource, inventory: current }, operators);
    const isMigration = isUpgrade || changes.some(({ change }) => change === 'version-changed');
    const setting = { source: current.name, ref, isMigration };
    return {
      isMigration,
      uncompared,
      findings: changes.map((change): Finding => changeFinding(resource, change, setting)),
    };
  });
  const masked = compared.flatMap(({ uncompared }) => uncompared).filter(({ reason }) => reason === 'masked');
  const notices = [
    lineage.former &&
      hasFailedBuild(lineage.former) &&
      `It could not be built at ${ref}, so every finding counts as new, and only what was built there is compared.`,
    masked.length > 0 && `Not compared with ${ref}: ${count(masked.length, 'masked value')}.`,
  ].filter((notice) => typeof notice === 'string');

  const { target } = releasesOf(pins, options) ?? options;
  const checked = checkSource(
    withPins(current, pins, notices, comparison),
    { ...options, target },
    operators,
  );
  const findings = uniqueBy(
    compared.flatMap((own) => own.findings),
    ({ id }) => id,
  );
  return {
    checked: { ...checked, findings: [...checked.findings, ...findings] },
    lineage,
    isUpgrade,
    isMigration: isUpgrade || compared.some(({ isMigration }) => isMigration),
  };
}
