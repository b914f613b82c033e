import { createHash } from 'node:crypto';
import { VIEWER_HEADER } from '../../view/live';
import type { Admission } from '../access';
import { arm, changelog, comparison, kinds } from './changelog';
import { events } from './events';
import { inventory } from './inventory';
import { manifest } from './manifest';
import { plan, timeline } from './plan';
import { report } from './report';
import { Refusal, type Route, type Services } from './route';
import {
  catalogue,
  facets,
  findings,
  fixes,
  fleet,
  overview,
  resources,
  rows,
  session,
  summary,
  teams,
} from './views';

export type Api = (request: Request) => Promise<Response>;

export const ROUTES = new Map<string, Route>(
  Object.entries({
    report,
    plan,
    'resources/': resources,
    summary,
    rows,
    facets,
    findings,
    fixes,
    overview,
    teams,
    inventory,
    timeline,
    catalogue,
    kinds,
    changelog,
    comparison,
    arm,
    fleet,
    manifest,
    session,
    events,
  }),
);

const PATH = /^\/api\/v1\/(\w+\/?)(.*)$/;

async function respond(request: Request, admission: Admission | null, services: Services): Promise<Response> {
  const [, name = '', id = ''] = PATH.exec(new URL(request.url).pathname) ?? [];
  const route = name.endsWith('/') === (id !== '') ? ROUTES.get(name) : undefined;
  try {
    if (!admission) throw new Refusal(401, 'You are not signed in');
    if (!route) throw new Refusal(404, 'No such route');
    return await route({ ...admission, request, id, services });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return Response.json({ error: error.message }, { status: error.status });
  }
}

function digestOf({ viewer }: Admission): string {
  return createHash('sha256')
    .update(JSON.stringify([viewer?.name, viewer?.oid]))
    .digest('base64url');
}

export function createApi(services: Services): Api {
  return async (request) => {
    const admission = await services.admit(request);
    const response = await respond(request, admission, services);
    if (admission) response.headers.set(VIEWER_HEADER, digestOf(admission));
    if (!response.headers.has('Cache-Control')) response.headers.set('Cache-Control', 'no-store');
    return response;
  };
}
