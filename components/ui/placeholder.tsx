import type { ReactNode } from 'react';

/** Fills the place of content that is loading, failed or empty. */
export function Placeholder({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex flex-1 flex-col items-center justify-center gap-3 p-8 text-center">
      <p className="text-sm font-medium">{title}</p>
      {children}
    </div>
  );
}
