import type { ReactNode } from 'react';
import type { Location } from '@/lib/view/shared';

export function Place({ of: { file, line } }: { of: Location }): ReactNode {
  return <span className="font-mono text-xs">{`${file}:${line}`}</span>;
}
