import { CircleAlert, CircleCheck, CircleDashed, CircleX, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HealthLabel, Tone } from '@/lib/view/types';

const STYLES: Record<Tone, { Icon: LucideIcon; colour: string }> = {
  ready: { Icon: CircleCheck, colour: 'text-ready' },
  progressing: { Icon: LoaderCircle, colour: 'text-accent' },
  warning: { Icon: CircleAlert, colour: 'text-warning' },
  error: { Icon: CircleX, colour: 'text-blocker' },
  unknown: { Icon: CircleDashed, colour: 'text-muted' },
};

export function HealthStatus({ tone, text }: HealthLabel): ReactNode {
  const { Icon, colour } = STYLES[tone];
  return (
    <span className="flex min-w-0 items-center gap-1.5" title={text}>
      <Icon aria-hidden size={14} className={`shrink-0 ${colour}`} />
      <span className={`truncate ${tone === 'ready' ? 'text-muted' : ''}`}>{text}</span>
    </span>
  );
}
