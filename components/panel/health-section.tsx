import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { HealthStatus } from '@/components/ui/health';
import { NodeLink } from '@/components/ui/node-link';
import { healthLabel } from '@/lib/view/health';
import { count } from '@/lib/view/shared';
import type { ResourceDetail } from '@/lib/view/types';
import { Section } from './section';

export function HealthSection({ detail }: { detail: ResourceDetail }): ReactNode {
  const { resource, conditions, cause, isWaiting, unreadyBelow } = detail;
  const health = resource && healthLabel(resource);
  if (!health && unreadyBelow === 0) return null;
  const rootCause = cause && (
    <>
      Root cause: <NodeLink node={cause} />
    </>
  );
  return (
    <Section title="Health">
      {health && <HealthStatus {...health} />}
      {rootCause && isWaiting && <p>{rootCause}</p>}
      {unreadyBelow > 0 && (
        <p>
          Not healthy under it: {count(unreadyBelow, 'resource')}. {!isWaiting && rootCause}
        </p>
      )}
      {conditions.map(({ type, status, reason, message, since }, index) => (
        <div key={index} className="rounded-md border px-2.5 py-1.5 wrap-anywhere">
          <p className="flex flex-wrap justify-between gap-x-3 text-xs">
            <span className="font-mono">
              {type}={status} {reason}
            </span>
            <span className="text-muted">{since && <Age of={since} />}</span>
          </p>
          {message && <p className="text-muted">{message}</p>}
        </div>
      ))}
    </Section>
  );
}
