import type { ResourceIn } from '../../model/diff';
import type { Finding } from '../../model/finding';
import type { Inventory } from '../../model/inventory';
import { operatorOf } from '../../model/operators';
import type { Releases } from '../../model/options';
import { crosses } from '../../model/release';
import type { Gate, Report } from '../../model/report';
import { groupBy, memoize } from '../../model/util/collections';
import type { Waiver } from '../../model/waiver';
import { checkSource } from '../check';
import { reportOn, reportOnAll } from '../report/build';
import { withGate, type Baseline } from '../report/gate';
import { isAccepted } from '../report/waivers';
import { removalFinding } from './change-findings';
import { checkChange, releasesOf, type CheckedChange, type Comparison } from './check-change';
import { hasFailedBuild, traceLineage } from './lineage';
import { gapKey, oldGaps, poolOf } from './old-gaps';
import { pinChangeOf } from './pin-change';

export interface BaseGate extends Pick<Gate, 'failOn'> {
  base: NonNullable<Gate['base']>;
  /** As they were at the base. */
  waivers: Waiver[];
}

/** For each tree, by source: the releases to render its charts for, where the pin has changed. */
export function pinnedReleases({
  trees,
  options,
  operators,
}: Comparison): [Map<string, Releases>, Map<string, Releases>] {
  const [base, head] = [new Map<string, Releases>(), new Map<string, Releases>()];
  for (const [current, { former }] of traceLineage(...trees).lineages) {
    const releases = releasesOf(pinChangeOf(former, current, trees, operators[0].name), options);
    if (releases) head.set(current.name, releases);
    if (releases && former) base.set(former.name, { ...releases, target: releases.from });
  }
  return [base, head];
}

/** Whether the working tree has something unread that the base had not, where a missing object could be. */
function mayHideMore({ trees: [base, head], options }: Comparison): boolean {
  const known = new Set(
    base.inventories.flatMap(({ gaps }) => gaps.flatMap((gap) => gapKey(gap, base) ?? [])),
  );
  return head.inventories.some(({ gaps }) =>
    gaps.some((gap) => !isAccepted(gap, options.waivers) && !known.has(gapKey(gap, head) ?? '')),
  );
}

/** Whether it would lose its protection without the Namespace manifests. */
function isKeptByNamespace(old: ResourceIn, { operators }: Comparison): boolean {
  const { resource, inventory } = old;
  if (!inventory.filesRead?.namespacePolicies) return false;
  const filesRead = { ...inventory.filesRead, namespacePolicies: undefined };
  const without = { resource, inventory: { ...inventory, filesRead } };
  const outcome = operatorOf(resource, operators).changes?.compare(old, without);
  return outcome?.changes.some(({ change }) => change === 'protection-lost') ?? false;
}

function addRemovals(removed: ResourceIn[], changes: CheckedChange[], comparison: Comparison): void {
  for (const old of mayHideMore(comparison) ? [] : removed) {
    const { resource, inventory } = old;
    const heir =
      changes.find(({ checked }) => checked.inventory.name === inventory.name) ??
      changes.find(({ lineage }) => lineage.former === inventory);
    const { checked } = heir ?? changes[0] ?? {};
    const { policyOf, catalogue } = operatorOf(resource, comparison.operators);
    if (!checked || resource.patch || catalogue.conventions.isHost?.(resource)) continue;
    if (policyOf?.(resource, { ...checked, inventory }).value !== 'manage') continue;
    if (isKeptByNamespace(old, comparison)) continue;
    const setting = {
      source: checked.inventory.name,
      ref: comparison.ref,
      isMigration: heir?.isMigration ?? false,
    };
    checked.findings.push(removalFinding(old, setting));
  }
}

/** Not the id, which holds the file's name, nor a position in a list. */
function findingKey({ rule, release, path }: Finding, resource: string | null): string {
  return JSON.stringify([resource, rule, release, path?.replace(/\[\d+\]/g, '[]')]);
}

function oldFindings({ checked, lineage, isUpgrade }: CheckedChange, before: Report[]): Baseline['findings'] {
  const formerIds = new Map([...lineage.origins].map(([{ id }, { resource }]) => [id, resource.id]));
  const take = poolOf(
    before.flatMap(({ findings }) => findings),
    (finding) => findingKey(finding, finding.resource),
  );
  return checked.findings.flatMap((finding) => {
    const { id, resource, release, messageId } = finding;
    const formerId = resource && formerIds.get(resource);
    if (formerId === undefined || (isUpgrade && release !== null && crosses(release, checked))) return [];
    const old = take(findingKey(finding, formerId));
    return old ? { id, release, messageId, severity: old.severity, waiver: old.waiver } : [];
  });
}

/** The report on the working tree, with each finding and gap marked as new or as one that the base had. */
export function buildBaseReport(comparison: Comparison, { failOn, base, waivers }: BaseGate): Report {
  const { trees, options, operators } = comparison;
  const { lineages, removed } = traceLineage(...trees);
  const changes = [...lineages].map(([current, lineage]) =>
    checkChange(current, lineage, pinChangeOf(lineage.former, current, trees, operators[0].name), comparison),
  );
  addRemovals(removed, changes, comparison);
  const report = reportOnAll(
    changes.map(({ checked }) => checked),
    options,
    operators,
  );

  const reportOnBase = memoize((old: Inventory) =>
    memoize((target: string) => {
      const asked = { ...options, target, waivers };
      return reportOn([checkSource(old, asked, operators)], asked, operators);
    }),
  );
  const gapsBySource = groupBy(report.gaps, ({ source }) => source);
  const excused = changes.map((change) => {
    const { checked, lineage, isUpgrade } = change;
    const olds = new Set(
      [lineage.former ?? [], [...lineage.origins.values()].map(({ inventory }) => inventory)].flat(),
    );
    // Before an upgrade, the base is as good as it is under the release that it pins.
    const target = (isUpgrade && checked.installed) || checked.target;
    const before = [...olds].filter((old) => !hasFailedBuild(old)).map((old) => reportOnBase(old)(target));
    const gaps = isUpgrade ? [] : (gapsBySource.get(checked.inventory.name) ?? []);
    return {
      findings: oldFindings(change, before),
      gaps: oldGaps(
        gaps,
        before.flatMap((own) => own.gaps),
        change,
        trees,
      ),
    };
  });

  const old = new Set(excused.flatMap(({ gaps }) => gaps));
  const lapsed = new Set(
    report.waivers.flatMap(({ state, unread = [] }) => (state === 'expired' ? unread : [])),
  );
  const findings = excused.flatMap((own) => own.findings);
  return {
    ...withGate(report, failOn, { schemaVersion: report.schemaVersion, findings }),
    gaps: report.gaps.map((gap) => ({ ...gap, isNew: !old.has(gap) || lapsed.has(gap.subject) })),
    gate: { failOn, hasBaseline: true, base },
  };
}
