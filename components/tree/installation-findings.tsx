import type { ReactNode } from 'react';
import { InstallationLine } from '@/components/findings/finding-line';
import { PageLink } from '@/components/ui/page-link';
import { NotVisible, TallyBadges } from '@/components/ui/tally';
import type { Summary } from '@/lib/view/types';

export function InstallationFindings({
  summary: { installation, sources, visibility },
}: {
  summary: Summary;
}): ReactNode {
  const { blockers, counts } = installation;
  if (visibility === 'all' && Object.values(counts).every((amount) => amount === 0)) return null;
  return (
    <section aria-label="Installation" className="max-h-[45%] shrink-0 overflow-y-auto border-b py-1">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 px-4 whitespace-nowrap">
        <h2 className="caption">
          {sources.every(({ type }) => type === 'manifests')
            ? 'References in files'
            : 'Installation and CRDs'}
        </h2>
        {visibility === 'all' ? <TallyBadges counts={counts} /> : <NotVisible />}
        {visibility === 'all' && (
          <PageLink href="/findings" className="link text-xs">
            See all
          </PageLink>
        )}
      </div>
      {blockers.total > 0 && (
        <ul className="[&>li>button]:py-0.5">
          {blockers.items.map((finding) => (
            <InstallationLine key={finding.id} finding={finding} showsSource={sources.length > 1} />
          ))}
        </ul>
      )}
    </section>
  );
}
