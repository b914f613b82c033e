import {
  CHANGES,
  DIFF_SCHEMA_VERSION,
  NOT_RECONCILED,
  type Diff,
  type DiffFinding,
  type DiffGap,
  type DiffVerdict,
  type DiffSide,
  type SourceDiff,
} from '../../model/diff';
import type { Finding } from '../../model/finding';
import type { Gap, Inventory } from '../../model/inventory';
import { installedIn } from '../../model/operators';
import type { UpgradeOptions } from '../../model/options';
import { laterOf } from '../../model/release';
import type { Report } from '../../model/report';
import { isUnread } from '../../model/unread-source';
import { UserError } from '../../model/util/user-error';
import { describeFindings } from '../finding-words';
import type { Checkers } from '../operator';
import { buildReport } from '../report/build';
import { applyWaivers, isAccepted, unreadIn, withUnread } from '../report/waivers';
import { upgradeOf } from '../upgrade';
import { findingChanges } from './finding-changes';
import { objectChanges } from './object-changes';
import { pairResources } from './pair-resources';
import { pairSources, type SourcePair } from './pair-sources';
import { namespaceGaps, noticesOf, targetGaps, unbuiltGaps } from './scope';

type DiffOptions = Omit<UpgradeOptions, 'from'>;
type Comparison = Omit<SourceDiff, 'verdict' | 'old' | 'new'>;
/** With the report on NEW, where there was something to compare it with. */
type Outcome = Comparison & { after?: Report };

function sideOf(inventory: Inventory, [main]: Checkers): DiffSide {
  const { name, type, readAt, namespaces, reader, resources } = inventory;
  const installed = installedIn(inventory, main.name);
  return { name, type, readAt, namespaces, reader, installed, resources: resources.length };
}

function onSide(side: DiffGap['side'], gaps: Gap[]): DiffGap[] {
  return gaps.map(({ reason, subject, message }) => ({ side, reason, subject, message }));
}

/** They are no regression, but `passed` must not be taken for `ready`. */
function remainingBlockers(findings: Finding[], added: DiffFinding[]): string[] {
  const addedIds = new Set(added.map(({ id }) => id));
  const remaining = findings.filter(({ id, severity }) => severity === 'blocker' && !addedIds.has(id));
  return remaining.length > 0
    ? [`Not new, and still in NEW: ${describeFindings(remaining)}. aso-ready check lists them.`]
    : [];
}

function compare(old: Inventory, current: Inventory, options: DiffOptions, operators: Checkers): Outcome {
  if (old.type !== current.type)
    throw new UserError(
      `OLD is a snapshot of type ${old.type} and NEW of type ${current.type}; compare two of a type`,
    );
  const [main] = operators;
  // Under the release that runs now, OLD shows what the upgrade was to break, and NEW what is broken.
  const installed = installedIn(current, main.name);
  const target = installed
    ? laterOf(installed, options.target ?? installed)
    : upgradeOf(current, main, options).target;
  const before = buildReport([old], { ...options, target }, operators);
  const after = buildReport([current], { ...options, target }, operators);

  const pairs = pairResources(old, current);
  const objects = objectChanges(pairs, [old, current], operators);
  const reconciliation = main.reconciliation?.(old, current, pairs) ?? NOT_RECONCILED;
  const findings = findingChanges(
    { inventory: old, findings: before.findings },
    { inventory: current, findings: after.findings },
    pairs,
    main.name,
  );
  return {
    after,
    target,
    compared: pairs.filter((pair) => pair.old && pair.current).length,
    reconciled: reconciliation.reconciled,
    changes: [...objects.changes, ...reconciliation.changes].sort(
      (left, right) => CHANGES.indexOf(left.change) - CHANGES.indexOf(right.change),
    ),
    findings,
    gaps: [
      ...targetGaps(current, options.target, main),
      // What OLD could not foretell no longer matters; what it could not read does.
      ...onSide(
        'old',
        old.gaps.filter((gap) => !isAccepted(gap, options.waivers)),
      ),
      ...namespaceGaps('old', old, current),
      ...onSide('new', after.gaps),
      ...namespaceGaps('new', current, old),
      ...reconciliation.gaps,
      ...objects.gaps,
      ...unbuiltGaps('old', old, current),
      ...unbuiltGaps('new', current, old),
    ],
    uncompared: objects.uncompared,
    notices: [
      ...noticesOf(old, current, main),
      ...reconciliation.notices,
      ...remainingBlockers(after.findings, findings.new),
    ],
  };
}

function unpaired([old, current]: SourcePair): Outcome {
  const gap: DiffGap = {
    side: old ? 'new' : 'old',
    reason: 'unpaired-source',
    subject: (old ?? current)?.name ?? '',
    message: 'This snapshot has no source of that name or address, so nothing of it was compared.',
  };
  return {
    target: null,
    compared: 0,
    reconciled: null,
    changes: [],
    findings: { gone: [], new: [] },
    gaps: [gap],
    uncompared: [],
    notices: [],
  };
}

function verdictOf(comparisons: Comparison[]): DiffVerdict {
  const outcomes = comparisons.flatMap(({ changes, findings }) => [...changes, ...findings.new]);
  if (outcomes.some(({ isRegression }) => isRegression)) return 'regressed';
  return comparisons.some(({ gaps }) => gaps.length > 0) ? 'incomplete' : 'passed';
}

export function buildDiff(
  olds: Inventory[],
  news: Inventory[],
  options: DiffOptions,
  operators: Checkers,
): Diff {
  const reports: Report[] = [];
  const sources = pairSources(olds, news).map(([old, current]): SourceDiff => {
    const { after, ...comparison } =
      old && current ? compare(old, current, options, operators) : unpaired([old, current]);
    if (after) reports.push(after);
    return {
      verdict: verdictOf([comparison]),
      old: old && sideOf(old, operators),
      new: current && sideOf(current, operators),
      ...comparison,
    };
  });
  // A waiver is unused only if no source has a use for it.
  const findings = reports.flatMap((report) => report.findings);
  const resources = reports.flatMap((report) => report.resources);
  const { waivers } = applyWaivers({ findings, resources }, options.waivers);
  const unreadBefore = olds.flatMap(({ gaps }) => gaps.filter(isUnread).map(({ subject }) => subject));
  return {
    schemaVersion: DIFF_SCHEMA_VERSION,
    verdict: verdictOf(sources),
    sources,
    waivers: withUnread(waivers, [...unreadBefore, ...reports.flatMap(unreadIn)]),
  };
}
