import type { ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import { FindingDetails } from '@/components/ui/finding-details';
import { Place } from '@/components/ui/place';
import { Prose } from '@/components/ui/prose';
import { SeverityBadge } from '@/components/ui/severity';
import { timingOf } from '@/lib/view/shared';
import { ruleTitle } from '@/lib/view/titles';
import type { ResourceDetail } from '@/lib/view/types';

interface Props {
  finding: ResourceDetail['findings'][number];
  /** In place of the file and line. */
  children?: ReactNode;
}

export function FindingCard({ finding, children }: Props): ReactNode {
  const { severity, rule, waiver, message, location } = finding;
  return (
    <li className="space-y-2 rounded-lg border p-3 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <SeverityBadge severity={severity} isWaived={waiver !== null}>
          {severity === 'info' ? 'note' : severity}
        </SeverityBadge>
        <span className="text-xs font-medium">{ruleTitle(rule)}</span>
        <span className="text-xs text-muted">{timingOf(finding).join(' · ')}</span>
        <span title="The rule's id, as a waiver names it" className="ml-auto font-mono text-xs text-muted">
          {rule}
        </span>
      </p>
      <p className="font-medium">
        <Prose text={message} />
      </p>
      {children}
      {!children && location && (
        <p className="flex items-start justify-between gap-1">
          <Place of={location} />
          <CopyButton what="the file and line" text={`${location.file}:${location.line}`} />
        </p>
      )}
      <FindingDetails finding={finding} snippet={finding.snippet} />
    </li>
  );
}
