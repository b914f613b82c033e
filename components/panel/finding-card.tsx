import type { ReactNode } from 'react';
import { FindingDetails } from '@/components/ui/finding-details';
import { SeverityBadge } from '@/components/ui/severity';
import { timingOf } from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';

export function FindingCard({ finding }: { finding: ResourceDetail['findings'][number] }): ReactNode {
  const { severity, rule, waiver, message } = finding;
  return (
    <li className="space-y-2 rounded-lg border p-3 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <SeverityBadge severity={severity} isWaived={waiver !== null}>
          {severity}
        </SeverityBadge>
        <span className="font-mono text-xs">{rule}</span>
        <span className="text-xs text-muted">{timingOf(finding).join(' · ')}</span>
      </p>
      <p className="font-medium">{message}</p>
      <FindingDetails finding={finding} snippet={finding.snippet} />
    </li>
  );
}
