import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageLink } from '@/components/ui/page-link';
import { Placeholder } from '@/components/ui/placeholder';

export default function NotFound(): ReactNode {
  return (
    <Placeholder Icon={Compass} title="There is no such page.">
      <PageLink href="/" className="control">
        Go to the tree
      </PageLink>
    </Placeholder>
  );
}
