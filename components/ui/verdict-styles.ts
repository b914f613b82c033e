import { CircleCheck, CircleHelp, OctagonX, type LucideIcon } from 'lucide-react';
import type { Verdict } from '@/lib/view/shared';

interface VerdictStyle {
  Icon: LucideIcon;
  colour: string;
  word: string;
}

const VERDICT_STYLES: Record<Verdict, VerdictStyle> = {
  ready: { Icon: CircleCheck, colour: 'text-ready', word: 'Ready' },
  incomplete: { Icon: CircleHelp, colour: 'text-warning', word: 'Incomplete' },
  blocked: { Icon: OctagonX, colour: 'text-blocker', word: 'Blocked' },
};

/** Never ready while the server is not heard: anything may have happened since. */
export function verdictStyle(verdict: Verdict, isOutOfTouch: boolean): VerdictStyle {
  return VERDICT_STYLES[isOutOfTouch && verdict === 'ready' ? 'incomplete' : verdict];
}
