import type { Gate } from './gate';
import { linkHome, notFound, page } from './responses';

interface Route {
  method: 'GET' | 'POST';
  answer: (request: Request) => Response | Promise<Response>;
}

export function router(base: string, routes: Record<string, Route>): Gate['handle'] {
  const all = new Map(Object.entries(routes));

  return async (request) => {
    const route = all.get(new URL(request.url).pathname);
    if (!route) return notFound(base);
    if (request.method === route.method) return route.answer(request);

    const text = `This address answers only to ${route.method}.`;
    const response = page(base, { status: 405, title: 'Not allowed', text, link: linkHome(base) });
    response.headers.set('Allow', route.method);
    return response;
  };
}
