import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Banner } from '@/components/ui/banner';
import type { Summary } from '@/lib/view/types';

export function Outdated({ title, since }: { title: string; since: string | null }): ReactNode {
  return (
    <Banner Icon={CloudOff} title={title}>
      This is how things stood {since ? <Age of={since} /> : 'when it last did'}. Trying again…
    </Banner>
  );
}

export function StaleSources({ sources }: Pick<Summary, 'sources'>): ReactNode {
  // A repository's environments are read together.
  const [first] = sources;
  if (first?.type === 'manifests' && first.freshness.state === 'stale')
    return <Outdated title="The files could not be read again" since={first.freshness.since} />;
  return sources.map(
    ({ name, freshness, read }) =>
      freshness.state === 'stale' &&
      read.resources > 0 && (
        <Outdated
          key={name}
          title={`The cluster “${name}” does not answer in time`}
          since={freshness.since}
        />
      ),
  );
}
