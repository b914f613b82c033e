import { CornerLeftUp, CornerRightDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { HealthStatus } from '@/components/ui/health';
import type { Row } from '@/lib/view/types';
import { NOT_ON_A_PHONE } from './columns';
import { RowButton } from './row-button';

interface Props {
  row: Row;
  showsBelow: boolean;
}

/** With a pointer to the root cause: up from what waits, and down from what is ready above a failure. */
export function HealthCell({
  row: { health, location, cause, isWaiting, isTerminating },
  showsBelow,
}: Props): ReactNode {
  const [, updateView] = useViewState();
  const place = location && `${location.file}:${location.line}`;
  const Arrow = isWaiting ? CornerLeftUp : CornerRightDown;
  return (
    <div role="gridcell" className={`${NOT_ON_A_PHONE} flex min-w-0 items-center gap-2`}>
      {health && !(isTerminating && health.tone === 'ready') && <HealthStatus {...health} />}
      {place && (
        <span title={place} className="truncate text-muted">
          {place.split('/').at(-1)}
        </span>
      )}
      {cause && (isWaiting || showsBelow) && (
        <RowButton
          aria-label={`Root cause: ${cause.kind} ${cause.name}`}
          title={`${isWaiting ? 'It waits for' : 'Not healthy under it:'} ${cause.kind} ${cause.name}`}
          onPress={() => updateView({ selected: cause.id })}
          className="flex h-6 min-w-6 flex-1 items-center gap-1 text-xs text-warning hover:underline"
        >
          <Arrow aria-hidden size={12} className="shrink-0" />
          <span className="truncate">{cause.name}</span>
        </RowButton>
      )}
    </div>
  );
}
