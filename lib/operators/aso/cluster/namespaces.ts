import * as z from 'zod';
import type { Gap } from '../../../model/inventory';
import { maskText } from '../../../model/masking/mask-text';
import { labelledTeam } from '../../../model/team';
import { compareText, memoize } from '../../../model/util/collections';
import { asApiError, failureGaps } from '../../../sources/cluster/api-error';
import type { ApiClient } from '../../../sources/cluster/list';
import type { AsoInstallation } from '../installation';
import { ANNOTATIONS } from '../keys';

const PATH = '/api/v1/namespaces';
const PAGE_SIZE = 500;
const UNCHECKED = 'The reconcile-policy annotation was not checked';

const namespaceShape = z.object({
  metadata: z.object({
    name: z.string(),
    labels: z.record(z.string(), z.string()).optional(),
    annotations: z.object({ [ANNOTATIONS.reconcilePolicy]: z.string().optional() }).default({}),
  }),
});

type Entry = [name: string, policy: string | null, team: string | null];

export interface Namespaces {
  policies: AsoInstallation['namespacePolicies'];
  /** The value of the team label on each. */
  teams: Record<string, string | null>;
  /** Of those that were asked for by name, the ones that do not exist. */
  absent: string[];
  gaps: Gap[];
}

function toEntry({ metadata }: z.infer<typeof namespaceShape>, teamLabel?: string): Entry {
  const policy = metadata.annotations[ANNOTATIONS.reconcilePolicy];
  return [metadata.name, policy ? maskText(policy) : null, labelledTeam({ metadata }, teamLabel)];
}

// The live cache knows a GET by its shape, so a new one for each scan would be asked anew, and start the next scan.
const entryShapeFor = memoize((teamLabel: string | undefined) =>
  namespaceShape.transform((namespace) => toEntry(namespace, teamLabel)),
);

function byName(entries: Entry[]): Pick<Namespaces, 'policies' | 'teams'> {
  return {
    policies: Object.fromEntries(entries.map(([name, policy]) => [name, policy])),
    teams: Object.fromEntries(entries.map(([name, , team]) => [name, team])),
  };
}

/** A forbidden namespace withholds no `ready`: its policy then counts as `manage`, the worst case. */
export async function readNamespaces(
  client: ApiClient,
  asked: string[] | null,
  teamLabel?: string,
): Promise<Namespaces> {
  if (!asked) {
    const { rows, error } = await client.list({
      path: PATH,
      pageSize: PAGE_SIZE,
      item: namespaceShape,
      toRow: (namespace) => toEntry(namespace, teamLabel),
    });
    return {
      ...byName(rows),
      absent: [],
      gaps: failureGaps(error, 'namespaces', UNCHECKED),
    };
  }
  const absent: string[] = [];
  const gaps: Gap[] = [];
  const entries = await Promise.all(
    asked.map(async (name) => {
      try {
        return [await client.get(`${PATH}/${encodeURIComponent(name)}`, entryShapeFor(teamLabel))];
      } catch (error) {
        if (asApiError(error).status === 404) absent.push(name);
        gaps.push(...failureGaps(asApiError(error), `namespace ${name}`, UNCHECKED));
        return [];
      }
    }),
  );
  return {
    ...byName(entries.flat()),
    absent,
    gaps: gaps.sort((left, right) => compareText(left.subject, right.subject)),
  };
}

/** Listing in a namespace that does not exist succeeds, so a misspelt one would look clean. */
export function absentNamespaceGaps(
  asked: string[],
  { policies, absent, gaps }: Namespaces,
  met: { namespace: string | null }[],
): Gap[] {
  return asked
    .filter((name) => !gaps.some(({ subject }) => subject === `namespace ${name}`))
    .filter((name) => !Object.hasOwn(policies, name) && !met.some(({ namespace }) => namespace === name))
    .map((name) => ({
      reason: 'nothing-read',
      subject: `namespace ${name}`,
      message: `${absent.includes(name) ? 'It does not exist.' : 'It holds no ASO resource, and may not exist.'} Is the name right?`,
    }));
}
