import { describeFindings } from '../../engine/finding-words';
import { exitCodeOf, failsGate, withholdsPass } from '../../engine/report/gate';
import type { Finding } from '../../model/finding';
import { EXIT_CODES, type Report } from '../../model/report';
import { count, listSome } from '../../model/util/words';
import { describeSelector, type ReportWaiver } from '../../model/waiver';

const ADDRESSES_SHOWN = 5;
const COMMIT_DIGITS = 7;

/** How a finding stands with the waivers and the baseline; empty where neither bears on it. */
export function statusOf({ waiver, isNew }: Finding): 'waived' | 'new' | 'in baseline' | '' {
  if (waiver) return 'waived';
  if (isNew === undefined) return '';
  return isNew ? 'new' : 'in baseline';
}

/** `blocker (waived)`. */
export function severityAndStatus(finding: Finding): string {
  const status = statusOf(finding);
  return status ? `${finding.severity} (${status})` : finding.severity;
}

export function describeCover({ reason, expires }: NonNullable<Finding['waiver']>): string {
  return `Waived until ${expires}: ${reason}`;
}

export function describeEffect({ state, findings, unread }: ReportWaiver): string {
  if (unread?.length === 0) return 'matches no unread source';
  if (unread)
    return `${state === 'expired' ? 'no longer accepts' : 'accepts'} as unread ${listSome(unread, ADDRESSES_SHOWN)}`;
  if (findings.length === 0) return 'matches no finding';
  return `${state === 'expired' ? 'no longer covers' : 'covers'} ${count(findings.length, 'finding')}`;
}

/** `active, until 2027-03-31, covers 2 findings (rule: version-removed): The reason.` */
export function describeWaiver(waiver: ReportWaiver): string {
  const { state, expires, reason, url, unread } = waiver;
  const term = state === 'expired' ? `expired after ${expires}` : `${state}, until ${expires}`;
  if (url)
    return `${term}, ${unread?.join() === url ? '' : `for ${url}, `}${describeEffect(waiver)}. ${reason}`;
  return `${term}, ${describeEffect(waiver)} (${describeSelector(waiver)}): ${reason}`;
}

function reasonForExitCode({ verdict, findings, gaps, gate, filter }: Report): string {
  const failing = findings.filter((finding) => failsGate(finding, gate));
  if (failing.length > 0) {
    const flag = gate?.failOn === 'warning' ? '--fail-on warning' : 'the gate';
    return `${flag} fails on ${describeFindings(failing)}${gate?.hasBaseline ? ' that the baseline does not excuse' : ''}`;
  }
  if (filter?.hiddenFailures)
    return `the gate fails on ${count(filter.hiddenFailures, 'finding')} that the filter hides`;
  const passing =
    verdict === 'blocked' ? 'every blocker is in the baseline or waived' : 'no finding fails the gate';
  if (gaps.some(withholdsPass))
    return `${passing}, but what was not checked ${gate?.base ? 'withholds the pass' : 'never passes'}`;
  return gaps.length > 0 ? `${passing}, and what was not checked is as it was` : passing;
}

/** What is new, and why the exit code is what it is. Null where the verdict alone decides. */
export function describeGate(report: Report): string | null {
  const { gate, verdict, findings, gaps } = report;
  if (!gate) return null;
  const unchecked = gaps.filter(({ isNew }) => isNew).length;
  const news = [
    describeFindings(findings.filter(({ isNew }) => isNew)),
    unchecked > 0 && `${unchecked} not checked`,
  ];
  const added = news.filter(Boolean).join(', ') || 'nothing';
  const since = gate.base ? `commit ${gate.base.commit.slice(0, COMMIT_DIGITS)}` : 'the baseline';
  const code = exitCodeOf(report);
  const contrast = code === EXIT_CODES[verdict] ? '' : `, though the verdict is ${verdict}`;
  return `${gate.hasBaseline ? `New since ${since}${report.filter ? ', of what is shown' : ''}: ${added}. ` : ''}Exit code ${code}${contrast}: ${reasonForExitCode(report)}.`;
}
