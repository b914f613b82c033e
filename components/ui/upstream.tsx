import type { ReactNode } from 'react';

export function Upstream({ href }: { href: string }): ReactNode {
  return (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      Upstream
    </a>
  );
}
