'use client';

import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { useHref } from '@/components/hooks/use-view-state';
import type { ViewState } from '@/lib/view/state';

/** To another page, in the same scope. */
export function PageLink({
  href,
  view,
  ...rest
}: ComponentProps<'a'> & { href: string; view?: Partial<ViewState> }): ReactNode {
  return <Link href={useHref()(href, view)} prefetch={false} {...rest} />;
}
