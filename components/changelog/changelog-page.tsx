'use client';

import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { PageLink } from '@/components/ui/page-link';
import { Pending } from '@/components/ui/placeholder';
import { Segmented } from '@/components/ui/segmented';
import type { SelectOption } from '@/components/ui/select';
import type { KindChangelog } from '@/lib/view/shared';
import { ArmLog } from './arm-log';
import { KindList } from './kind-list';
import { VersionComparison } from './version-comparison';
import { VersionLog } from './version-log';

function KindPage({ kind }: { kind: string }): ReactNode {
  const [{ tab }, updateView] = useViewState();
  const { data: log, error } = useApi<KindChangelog>('changelog', { kind });
  if (!log)
    return (
      <Pending
        what="The change log"
        error={error}
        action="Choose a kind"
        onRetry={() => updateView({ kind: '' })}
      />
    );
  const tabs: SelectOption[] = [
    ['', "ASO's versions"],
    ['compare', 'Compare'],
  ];
  if (log.armType) tabs.push(['arm', "Azure's log"]);

  function content(shown: KindChangelog): ReactNode {
    if (tab === 'compare') return <VersionComparison log={shown} />;
    return tab === 'arm' && shown.armType ? <ArmLog type={shown.armType} /> : <VersionLog log={shown} />;
  }

  return (
    <>
      <div className="toolbar">
        <PageLink href="/changelog" className="control pl-1.5">
          <ChevronLeft aria-hidden size={14} />
          Kinds
        </PageLink>
        <h2 className="mr-auto min-w-0 pl-1 text-sm font-semibold wrap-anywhere">
          {log.kind}
          <span className="font-normal text-muted">.{log.group}</span>
        </h2>
        <Segmented label="View" name="tab" options={tabs} />
      </div>
      {content(log)}
    </>
  );
}

export function ChangelogPage(): ReactNode {
  const [{ kind }] = useViewState();
  return kind ? <KindPage key={kind} kind={kind} /> : <KindList />;
}
