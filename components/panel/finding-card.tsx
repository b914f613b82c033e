import type { ReactNode } from 'react';
import { FindingDetails } from '@/components/ui/finding-details';
import { SeverityBadge } from '@/components/ui/severity';
import type { Finding } from '@/lib/report/types';

const IMPACT_WORDS = {
  operator: 'the operator fails to start',
  reconcile: 'stops reconciling',
  apply: 'the next apply fails',
};

export function FindingCard({ finding }: { finding: Finding }): ReactNode {
  const { severity, rule, release, until, impact, message } = finding;
  const facts = [release, until && `until ${until}`, impact && IMPACT_WORDS[impact]].filter(Boolean);
  return (
    <li className="space-y-2 rounded-lg border p-3 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <SeverityBadge severity={severity}>{severity}</SeverityBadge>
        <span className="font-mono text-xs">{rule}</span>
        <span className="text-xs text-muted">{facts.join(' · ')}</span>
      </p>
      <p className="font-medium">{message}</p>
      <FindingDetails finding={finding} />
    </li>
  );
}
