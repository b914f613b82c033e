import type { ReactNode } from 'react';
import { useSummary } from '@/components/hooks/use-api';
import { PageLink } from '@/components/ui/page-link';
import { isAfter } from '@/lib/view/shared';
import type { ViewState } from '@/lib/view/state';

interface Props {
  page: string;
  view: Partial<ViewState>;
  /** The one that makes the change. */
  release?: string;
  children: ReactNode;
}

/** It keeps the target, unless that is too early to have the finding, and then it says so. */
export function AffectsLink({ page, view, release, children }: Props): ReactNode {
  const sources = useSummary().data?.sources ?? [];
  const isBeyond =
    release !== undefined && sources.some(({ operators: [main] }) => main && isAfter(release, main.target));
  return (
    <PageLink
      href={page}
      view={{ ...view, ...(isBeyond && { target: release }) }}
      className="tag bg-warning/10 text-warning hover:underline"
    >
      {children}
      {isBeyond && <span className="font-normal"> (raises the target to {release})</span>}
    </PageLink>
  );
}
