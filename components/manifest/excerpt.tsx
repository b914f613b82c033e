import type { ReactNode } from 'react';
import { excerptOf } from '@/lib/view/manifest';

export function Excerpt({ lines, line }: { lines: string[]; line: number }): ReactNode {
  return (
    <div className="rounded-md border bg-raised py-1 font-mono text-xs leading-5">
      {excerptOf(lines, line).map(({ number, text }) => (
        <div
          key={number}
          aria-current={number === line || undefined}
          className="flex gap-3 border-l-2 border-transparent px-2 text-muted aria-[current]:border-accent aria-[current]:bg-accent/10 aria-[current]:text-ink"
        >
          <span className="min-w-6 shrink-0 text-right select-none">{number}</span>
          <span className="min-w-0 whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  );
}
