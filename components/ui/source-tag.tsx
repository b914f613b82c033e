import type { ReactNode } from 'react';

export function SourceTag({ name }: { name: string }): ReactNode {
  return (
    <span className="ml-2 shrink-[5] truncate rounded border px-1.5 text-xs font-normal text-muted">
      {name}
    </span>
  );
}
