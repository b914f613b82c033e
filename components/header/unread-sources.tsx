import { ChevronRight, EyeOff, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Unlisted } from '@/components/ui/unlisted';
import { count, groupBy } from '@/lib/view/shared';
import type { Summary, UnreadSource } from '@/lib/view/types';

/** More start folded, so that the tree has room. */
const OPEN_UP_TO = 3;

function UnreadLine({ source: { address, sources, uses, waiver } }: { source: UnreadSource }): ReactNode {
  const about = waiver ? `Accepted until ${waiver.expires}: ${waiver.reason}` : uses;
  const rest = [about, sources].filter(Boolean).join(' · ');
  return (
    <li title={rest} className="text-muted wrap-anywhere sm:truncate">
      <span className="font-medium text-ink">{address}</span> {rest}
    </li>
  );
}

export function UnreadSources({ unread }: Pick<Summary, 'unread'>): ReactNode {
  const { items, total, accepted, linesToAccept } = unread;
  if (total === 0) return null;
  const open = total - accepted;
  const Icon = open > 0 ? EyeOff : ShieldOff;
  const figures = [
    open > 0 && `Not checked: ${count(open, 'unread source')}`,
    accepted > 0 && `Accepted as unread: ${count(accepted, 'source')}`,
  ];
  return (
    <section
      aria-label="Unread sources"
      className={`shrink-0 border-b leading-5 ${open > 0 ? 'bg-warning/5' : ''}`}
    >
      <details open={total <= OPEN_UP_TO} className="group">
        <summary
          className={`flex items-center gap-1.5 px-4 py-2 font-medium ${open > 0 ? 'text-warning' : 'text-muted'}`}
        >
          <Icon aria-hidden size={13} className="shrink-0" />
          {figures.filter(Boolean).join(' · ')}
          <ChevronRight aria-hidden size={14} className="shrink-0 group-open:rotate-90" />
        </summary>
        <div tabIndex={0} className="-mt-1 max-h-[35dvh] space-y-1.5 overflow-y-auto pr-4 pb-2 pl-9">
          {[...groupBy(items, ({ advice }) => advice)].map(([advice, own]) => (
            <div key={advice ?? ''}>
              {advice && <p className="text-muted">{advice}</p>}
              <ul>
                {own.map((source) => (
                  <UnreadLine key={source.address} source={source} />
                ))}
              </ul>
            </div>
          ))}
          <Unlisted of={unread} />
          {open > 0 && (
            <details className="space-y-1.5">
              <summary className="text-accent">Accept them as unread</summary>
              <p className="text-muted">
                Add those that have no bearing on ASO resources to .aso-ready.yaml:
              </p>
              <CodeBlock what="the lines" code={linesToAccept.join('\n')} isYaml />
            </details>
          )}
        </div>
      </details>
    </section>
  );
}
