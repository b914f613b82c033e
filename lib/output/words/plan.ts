import { canRollBack, type PlannedUpgrade, type SourcePlan, type Step } from '../../model/plan';
import type { ReportCascade } from '../../model/report';
import { count } from '../../model/util/words';
import { describeAnyOf, whenSentence } from '../../model/window';

export const OVERVIEW_COLUMNS = {
  release: 'Upgrade to',
  work: 'What must be done',
  who: 'Who',
  wayBack: 'Way back',
};

export function dayOf(time: string): string {
  return time.slice(0, 'YYYY-MM-DD'.length);
}

/** `a, b and c`. */
export function listAll(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}

/** Where it cannot be told, the plan takes the safe side. */
export function describeWayBack(upgrade: PlannedUpgrade, { read }: SourcePlan): string {
  // Manifests show that a rollback fails, but not that it works.
  if (read.files !== null && upgrade.wayBack.possible) return "See the cluster's plan";
  if (canRollBack(upgrade)) return 'Roll back';
  return upgrade.wayBack.possible ? 'Only until re-created' : 'Backup only';
}

export function explainWayBack(upgrade: PlannedUpgrade, source: SourcePlan): string {
  const { from, wayBack } = upgrade;
  const start = `Way back: ${describeWayBack(upgrade, source).toLowerCase()}.`;
  if (wayBack.possible) return `${start} No kind in use changes its storage version.`;
  if (wayBack.possible === false)
    return `${start} ${from} cannot read what is then stored for ${wayBack.kinds.join(', ')}.`;
  const cause =
    from === null ? 'give the installed release with --from' : 'clear what is under "Not checked"';
  return `${start} To learn whether a rollback would do, ${cause}.`;
}

/** Nothing where the details say it already. */
export function describeWhen({ earliest, window, details, resources }: Step): string[] {
  const when = window
    ? whenSentence(window)
    : earliest && resources.length === 0 && `Possible from ${earliest}.`;
  return when && !details.some((detail) => detail.includes(when)) ? [when] : [];
}

export function describeLoss({ resources, unread, unseen }: ReportCascade): string {
  const lost = resources.filter(({ azure }) => azure === 'deleted' || azure === 'with-parent').length;
  const mayBeMore = unread.length + unseen.length > 0;
  if (lost === 0) return mayBeMore ? 'A plain delete could delete Azure resources that were not read.' : '';
  return `A plain delete would delete ${mayBeMore ? 'at least ' : ''}${count(lost, 'Azure resource')}.`;
}

/** Goes before each reason in `forcedBy`. */
export function describeStop({ to, anyOf = [to] }: Pick<PlannedUpgrade, 'to' | 'anyOf'>): string {
  return anyOf.length > 1 ? `Stop on ${describeAnyOf(anyOf)}` : 'Why stop';
}

export function describeReachable(release: string | null, gaps: number): string {
  if (gaps === 0) return release ?? 'none';
  return release ? `${release}, as far as could be read` : 'unknown';
}
