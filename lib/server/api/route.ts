import * as z from 'zod';
import { readListedTarget } from '../../engine/upgrade';
import { UserError } from '../../model/util/user-error';
import type { Session } from '../../view/types';
import type { Admission, Admit } from '../access';
import type { Log } from '../log';
import type { ManifestQueue } from '../manifest/queue';
import type { Revision } from '../revision';
import type { Streams } from './streams';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Services {
  admit: Admit;
  streams: Streams;
  manifests: ManifestQueue;
  log: Log;
  auth: Session['auth'];
}

export interface Call extends Admission {
  request: Request;
  /** What follows the route's name in the path. */
  id: string;
  services: Services;
}

/** With the inventories narrowed to the source that the query names, if any. */
export interface ScopedCall extends Call {
  now: () => Revision;
  settled: (refresh?: boolean) => Promise<Revision>;
}

export type Route = (call: Call) => Promise<Response> | Response;

type Scope = { target?: string; source?: string };

/** An empty value counts as none, as a form sends it. Only `toggled` may repeat. */
function parametersOf({ url }: Request): Record<string, unknown> {
  const query = new URL(url).searchParams;
  const given = [...new Set(query.keys())].map((name) => [name, query.getAll(name).filter(Boolean)] as const);
  return Object.fromEntries(
    given
      .filter(([, values]) => values.length > 0)
      .map(([name, values]) => [name, name === 'toggled' || values.length > 1 ? values : values[0]]),
  );
}

function complaintOf([issue]: z.core.$ZodIssue[]): string {
  if (issue?.code === 'unrecognized_keys') return `${issue.keys[0]}: no such parameter`;
  const isRepeated = issue?.code === 'invalid_type' && Array.isArray(issue.input);
  return `${String(issue?.path[0])}: ${isRepeated ? 'give it once' : issue?.message}`;
}

/** Makes a 400 of a mistake that `read` finds in a parameter. */
export function blaming<Value>(parameter: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? new Refusal(400, `${parameter}: ${error.message}`) : error;
  }
}

/** A route whose query is checked, and whose target has its canonical name. */
export function defineRoute<Query extends Scope>(
  schema: z.ZodType<Query>,
  respond: (query: Query, call: ScopedCall) => Promise<Response> | Response,
): Route {
  return (call) => {
    const { data, error } = schema.safeParse(parametersOf(call.request), { reportInput: true });
    if (error) throw new Refusal(400, complaintOf(error.issues));
    const { store } = call;
    const { source } = data;
    function narrow(current: Revision): Revision {
      const narrowed = source === undefined ? current : current.only(source);
      if (!narrowed) throw new Refusal(400, 'source: there is none of that name');
      return narrowed;
    }
    narrow(store.now());
    const { operators, releases } = store.now();
    return respond(
      {
        ...data,
        target: blaming(
          'target',
          () => data.target && readListedTarget(data.target, operators[0].catalogue, releases),
        ),
      },
      {
        ...call,
        now: () => narrow(store.now()),
        settled: async (refresh = false) => narrow(await store.settled({ refresh, source })),
      },
    );
  };
}

export function answer({ revision }: Revision, body: object): Response {
  return Response.json({ revision, ...body });
}

/** A route that shows the inventories as they are now, even in the middle of the first scan. */
export function view<Query extends Scope>(
  schema: z.ZodType<Query>,
  show: (query: Query, current: Revision) => object,
): Route {
  return defineRoute(schema, (query, { now }) => answer(now(), show(query, now())));
}
