import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '@/components/ui/placeholder';

export function NoAccess(): ReactNode {
  return (
    <Placeholder Icon={Lock} title="No resource is visible to you.">
      <p className="max-w-xl text-muted">
        You may list none of the resources that aso-ready has read, so you get no findings and no plan. Ask
        whoever runs it for <code>list</code> on ASO&apos;s kinds in your namespace, or to be in an auditor
        group.
      </p>
    </Placeholder>
  );
}
