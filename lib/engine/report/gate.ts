import * as z from 'zod';
import { SEVERITIES, type Finding } from '../../model/finding';
import {
  EXIT_CODES,
  REPORT_SCHEMA_VERSION,
  type Gate,
  type Report,
  type ReportGap,
} from '../../model/report';
import { groupBy } from '../../model/util/collections';

/** A baseline is a JSON report. Users keep these, so no more of it may ever be required. */
export const baselineSchema = z.object({
  schemaVersion: z.literal(REPORT_SCHEMA_VERSION),
  findings: z.array(
    z.object({
      id: z.string(),
      severity: z.enum(SEVERITIES),
      waiver: z.unknown().optional(),
      release: z.unknown().optional(),
      messageId: z.unknown().optional(),
    }),
  ),
});

export type Baseline = z.infer<typeof baselineSchema>;

const DEFAULT_GATE: Gate = { failOn: 'blocker', hasBaseline: false };

type Known = Baseline['findings'][number];

/**
 * Finds a finding in the baseline: by its id, or else by one that it has in the files as they are written.
 * A report without `messageId` built nothing, so each of its findings speaks for every environment. In any other,
 * a finding may have moved into a build, but a second copy of it is new.
 */
function finderIn(baseline: Baseline, findings: Finding[]): (finding: Finding) => Known | undefined {
  const known = new Map(baseline.findings.map((finding) => [finding.id, finding]));
  const holders = groupBy(
    findings.flatMap(({ id, formerIds = [] }) => [...new Set([id, ...formerIds])]),
    (id) => id,
  );
  const speaksFor = ({ id, release, messageId }: Known, finding: Finding): boolean =>
    (release === undefined || release === finding.release) &&
    (messageId === undefined || holders.get(id)?.length === 1);
  return (finding) =>
    known.get(finding.id) ??
    finding.formerIds?.flatMap((id) => known.get(id) ?? []).find((before) => speaksFor(before, finding));
}

/** A finding that has grown worse is new, and so is one whose waiver has gone or expired: no baseline outlasts that. */
function markNew({ findings, waivers }: Report, baseline: Baseline): Finding[] {
  const expired = new Set(
    [...new Set(waivers.filter(({ state }) => state === 'expired').map((own) => own.findings))].flat(),
  );
  const findBefore = finderIn(baseline, findings);
  return findings.map((finding) => {
    const before = findBefore(finding);
    const isNew =
      !before ||
      SEVERITIES.indexOf(finding.severity) < SEVERITIES.indexOf(before.severity) ||
      ((Boolean(before.waiver) || expired.has(finding.id)) && !finding.waiver);
    return { ...finding, isNew };
  });
}

/** Adds what decides the exit code. The verdict stays as it is. */
export function withGate(report: Report, failOn: Gate['failOn'], baseline?: Baseline): Report {
  if (!baseline && failOn === DEFAULT_GATE.failOn) return report;
  return {
    ...report,
    findings: baseline ? markNew(report, baseline) : report.findings,
    gate: { failOn, hasBaseline: baseline !== undefined },
  };
}

export function failsGate({ severity, waiver, isNew }: Finding, { failOn }: Gate = DEFAULT_GATE): boolean {
  return !waiver && isNew !== false && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);
}

export function withholdsPass({ isNew }: ReportGap): boolean {
  return isNew !== false;
}

export function exitCodeOf({ findings, gaps, gate, filter }: Report): number {
  if (filter?.hiddenFailures || findings.some((finding) => failsGate(finding, gate)))
    return EXIT_CODES.blocked;
  return gaps.some(withholdsPass) ? EXIT_CODES.incomplete : EXIT_CODES.ready;
}
