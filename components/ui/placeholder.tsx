import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

const SKELETON_WIDTHS = ['w-5/12', 'w-7/12', 'w-1/2', 'w-2/3', 'w-1/3', 'w-3/5', 'w-2/5'];

interface Props {
  Icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

/** Fills the place of content that has failed or is empty. */
export function Placeholder({ Icon, title, children }: Props): ReactNode {
  return (
    <div role="status" className="flex flex-1 flex-col items-center justify-center gap-3 p-8 text-center">
      <span className="flex size-11 items-center justify-center rounded-full border bg-raised text-muted">
        <Icon aria-hidden size={20} strokeWidth={1.75} />
      </span>
      <p className="text-sm font-medium">{title}</p>
      {children}
    </div>
  );
}

interface FailureProps {
  what: string;
  error: Error;
  action?: string;
  onRetry: () => unknown;
}

export function Failure({ what, error, action = 'Try again', onRetry }: FailureProps): ReactNode {
  return (
    <Placeholder Icon={CircleAlert} title={`${what} could not be loaded.`}>
      <p className="max-w-xl wrap-anywhere text-muted">{error.message}</p>
      <button type="button" className="control" onClick={() => void onRetry()}>
        {action}
      </button>
    </Placeholder>
  );
}

/** In place of what has not come: it is on its way, or has failed. */
export function Pending({
  what,
  error,
  ...retry
}: Omit<FailureProps, 'error'> & { error: Error | null }): ReactNode {
  if (error) return <Failure what={what} error={error} {...retry} />;
  return (
    <div role="status" className="flex-1 space-y-4 overflow-hidden p-4 motion-safe:animate-pulse">
      <p className="sr-only">Loading {what.replace(/^The/, 'the')}…</p>
      {SKELETON_WIDTHS.map((width) => (
        <div key={width} className={`h-3.5 rounded bg-line/70 ${width}`} />
      ))}
    </div>
  );
}
