import { Minus, PenLine, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import type { FieldChange } from '@/lib/view/shared';

const ICONS = {
  added: { Icon: Plus, colour: 'text-ready' },
  removed: { Icon: Minus, colour: 'text-blocker' },
  changed: { Icon: PenLine, colour: 'text-accent' },
};

interface Props {
  change: string;
  name: string;
  summary: string;
  tags?: ReactNode;
  isHighlighted?: boolean;
}

export function ChangeLine({ change, name, summary, tags, isHighlighted = false }: Props): ReactNode {
  const { Icon, colour } = ICONS[change === 'added' || change === 'removed' ? change : 'changed'];
  return (
    <li className={`flex items-start gap-2 px-4 py-1 leading-5 ${isHighlighted ? 'bg-warning/5' : ''}`}>
      <Icon aria-hidden size={13} className={`mt-1 shrink-0 ${colour}`} />
      <div className="grid min-w-0 flex-1 gap-x-4 wrap-anywhere lg:grid-cols-2">
        <span className="font-mono text-xs leading-5">{name}</span>
        <div className="flex items-start justify-between gap-2">
          <span className="text-muted">
            <Prose text={summary} />
          </span>
          <span className="flex shrink-0 gap-1.5">{tags}</span>
        </div>
      </div>
    </li>
  );
}

export function FieldChanges({ changes }: { changes: FieldChange[] }): ReactNode {
  return changes.map(({ change, path, summary, isBreaking, isSet, isMissing }, index) => (
    <ChangeLine
      key={index}
      change={change}
      name={path}
      summary={summary}
      isHighlighted={isSet === true || isMissing === true}
      tags={
        <>
          {isSet && <span className="tag bg-accent/10 text-accent">Set here</span>}
          {isMissing && <span className="tag bg-blocker/10 text-blocker">Missing here</span>}
          {isBreaking && <span className="tag bg-warning/10 text-warning">May break</span>}
        </>
      }
    />
  ));
}

export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <li className="px-4 py-1.5 text-muted">{children}</li>;
}
