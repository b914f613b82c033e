import type { ReactNode } from 'react';
import { Place } from '@/components/ui/place';
import type { ResourceDetail } from '@/lib/view/types';
import { Section } from './section';

export function BuiltThrough({ steps }: { steps: ResourceDetail['builtThrough'] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Section title="Built through">
      <ol className="space-y-1 border-l-2 pl-3 wrap-anywhere">
        {steps.map(({ what, ...place }, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-2">
            {what}{' '}
            <span className="text-muted">
              <Place of={place} />
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
