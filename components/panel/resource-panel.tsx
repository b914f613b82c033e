import { Ghost, X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { ApiFailure, useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { CopyButton } from '@/components/ui/copy-button';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { fromRepositoryRoot } from '@/lib/view/repository-paths';
import type { ResourceDetail } from '@/lib/view/types';
import { PanelBody } from './panel-body';

const CASCADE_SHOWN = 50;

export function ResourcePanel({ id }: { id: string }): ReactNode {
  const [, updateView] = useViewState();
  const { data, error, refetch } = useApi<ResourceDetail>(`resources/${encodeURIComponent(id)}`, {
    limit: CASCADE_SHOWN,
  });
  const isGone = error instanceof ApiFailure && error.status === 404;

  // The grid keeps the focus, so that its keys go on working. Anything else hands it over, and gets it back.
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [own, opener] = [panel.current, document.activeElement];
    const grid = document.querySelector<HTMLElement>('[role=treegrid], [role=grid]');
    if (opener !== grid) own?.focus();
    return () => {
      if (own?.contains(document.activeElement)) (grid ?? (opener as HTMLElement | null))?.focus();
    };
  }, []);

  function content(): ReactNode {
    if (isGone)
      return <Placeholder Icon={Ghost} title="This resource was deleted, or is not visible to you." />;
    return data ? (
      <PanelBody detail={fromRepositoryRoot(data)} />
    ) : (
      <Pending what="The resource" error={error} onRetry={refetch} />
    );
  }

  return (
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label="Resource details"
      className="z-20 flex w-[32rem] max-w-full shrink-0 flex-col border-l bg-page outline-none max-xl:absolute max-xl:inset-y-0 max-xl:right-0 max-xl:shadow-xl max-sm:fixed"
    >
      <div className="flex min-h-16 items-start gap-2 border-b px-4 py-3">
        {data && (
          <div className="min-w-0 wrap-anywhere">
            <p className="text-xs text-muted">
              {[data.kind, data.resource?.group].filter(Boolean).join(' · ')}
            </p>
            <div className="flex items-start gap-1">
              <h2 className="text-base font-semibold">{data.name}</h2>
              <CopyButton what="the name" text={data.name} />
            </div>
          </div>
        )}
        <button
          type="button"
          aria-label="Close"
          className="ml-auto rounded p-1 text-muted hover:bg-raised"
          onClick={() => updateView({ selected: '' })}
        >
          <X aria-hidden size={16} />
        </button>
      </div>
      {content()}
    </aside>
  );
}
