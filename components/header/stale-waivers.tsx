import { ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Unlisted } from '@/components/ui/unlisted';
import { describeWaiver } from '@/lib/view/shared';
import type { Summary } from '@/lib/view/types';

/** Waivers that have expired or match nothing. An active one shows on its findings. */
export function StaleWaivers({ waivers }: { waivers: Summary['staleWaivers'] }): ReactNode {
  if (waivers.total === 0) return null;
  return (
    <section
      aria-label="Waivers"
      tabIndex={0}
      className="max-h-24 shrink-0 overflow-y-auto border-b px-4 py-2"
    >
      <ul className="space-y-1 leading-5">
        {waivers.items.map((waiver, index) => (
          <li key={index} className="gap-2 sm:flex">
            <span
              className={`flex h-5 shrink-0 items-center gap-1.5 font-medium ${waiver.state === 'expired' ? 'text-warning' : 'text-muted'}`}
            >
              <ShieldOff aria-hidden size={13} />
              Waiver
            </span>
            <span className="min-w-0 wrap-anywhere text-muted">{describeWaiver(waiver)}</span>
          </li>
        ))}
      </ul>
      <Unlisted of={waivers} />
    </section>
  );
}
