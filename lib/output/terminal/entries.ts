import { adviceOf, describeDescendants } from '../../engine/finding-words';
import { helmCautionIn } from '../../engine/rules/support/helm';
import { compareFindings, type Finding } from '../../model/finding';
import { groupBy } from '../../model/util/collections';
import { descendantsOf } from '../fixes';
import type { SharedFinding } from '../shared-findings';
import { statusOf } from '../words/gate';

/** One thing to do. */
export interface Entry {
  findings: [SharedFinding, ...SharedFinding[]];
  title: string;
  /** Distinct. One, unless the entry stands on a line without its fix. */
  fixes: string[];
  cautions: string[];
  isFixable: boolean;
}

const titleOf = ({ title, message }: Finding): string => title ?? message.replace(/\.$/, '');

const fixOf = (finding: Finding): string =>
  finding.shortFix ?? adviceOf(finding).replace(describeDescendants(descendantsOf(finding)), '');

function distinct(texts: (string | undefined)[]): string[] {
  return [...new Set(texts.flatMap((text) => text ?? []))];
}

/** Where the fix is shown, findings that need different ones stand apart. Every finding's caution is kept. */
export function entriesOf(findings: SharedFinding[], showsFix: boolean): Entry[] {
  const alike = groupBy(findings.toSorted(compareFindings), (finding) => {
    const { severity, rule, release, isFixable } = finding;
    const fix = showsFix && [fixOf(finding), isFixable];
    return JSON.stringify([severity, rule, release, statusOf(finding), titleOf(finding), fix]);
  });
  return [...alike.values()].map((own) => {
    const copies = own.flatMap((finding) => finding.copies ?? finding);
    const fixes = distinct(own.map(fixOf));
    const cautions = distinct(copies.flatMap(({ caution, remedy }) => [caution, helmCautionIn(remedy)]));
    // One may hold another, where a template adds its own.
    const widest = cautions.filter(
      (text) => !cautions.some((other) => other !== text && other.includes(text)),
    );
    return {
      findings: own,
      title: titleOf(own[0]),
      fixes,
      cautions: widest.filter((text) => !showsFix || !fixes.some((fix) => fix.includes(text))),
      isFixable: copies.every(({ isFixable }) => isFixable),
    };
  });
}
