import { Info, OctagonX, ShieldOff, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '@/lib/view/shared';
import type { SelectOption } from './select';

const STYLES: Record<Severity, { Icon: LucideIcon; text: string; fill: string }> = {
  blocker: { Icon: OctagonX, text: 'text-blocker', fill: 'bg-blocker/10' },
  warning: { Icon: TriangleAlert, text: 'text-warning', fill: 'bg-warning/10' },
  info: { Icon: Info, text: 'text-muted', fill: 'bg-muted/10' },
};

const WAIVED_STYLE = { ...STYLES.info, Icon: ShieldOff };

export const SEVERITY_OPTIONS: SelectOption[] = [
  ['blocker', 'Blockers'],
  ['warning', 'Warnings'],
  ['info', 'Notes'],
  ['waived', 'Waived'],
];

interface Props {
  severity: Severity;
  /** Without a fill, for what is rolled up from elsewhere. */
  quiet?: boolean;
  isWaived?: boolean;
  /** For one whose text is cut short where there is no room. */
  canShrink?: boolean;
  children: ReactNode;
}

export function SeverityBadge({
  severity,
  quiet = false,
  isWaived = false,
  canShrink = false,
  children,
}: Props): ReactNode {
  const { Icon, text, fill } = isWaived ? WAIVED_STYLE : STYLES[severity];
  return (
    <span
      className={`inline-flex h-5 items-center gap-1 rounded text-xs whitespace-nowrap ${canShrink ? 'min-w-0' : 'shrink-0'} ${text} ${quiet ? '' : `${fill} px-1.5 font-medium`}`}
    >
      <Icon aria-hidden size={12} className="shrink-0" />
      {isWaived && <span>waived </span>}
      {children}
    </span>
  );
}
