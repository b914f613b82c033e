import type { ComponentProps, ReactNode } from 'react';
import { isRefused } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Pending } from '@/components/ui/placeholder';
import { NO_FILTERS } from '@/lib/view/state';

/** Where the address is at fault, it offers to clear that instead of trying again. */
export function FilteredPending(props: ComponentProps<typeof Pending>): ReactNode {
  const [, updateView] = useViewState();
  const clear = (): void => updateView({ ...NO_FILTERS, group: '', sort: '', columns: '', offset: '' });
  return (
    <Pending {...props} {...(isRefused(props.error) && { action: 'Clear the filters', onRetry: clear })} />
  );
}
