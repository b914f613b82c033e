import type { ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import { FindingDetails } from '@/components/ui/finding-details';
import { Place } from '@/components/ui/place';
import { SeverityBadge } from '@/components/ui/severity';
import { timingOf } from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';

export function FindingCard({ finding }: { finding: ResourceDetail['findings'][number] }): ReactNode {
  const { severity, rule, waiver, message, location } = finding;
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
      {location && (
        <p className="flex items-start justify-between gap-1">
          <Place of={location} />
          <CopyButton what="the file and line" text={`${location.file}:${location.line}`} />
        </p>
      )}
      <FindingDetails finding={finding} snippet={finding.snippet} />
    </li>
  );
}
