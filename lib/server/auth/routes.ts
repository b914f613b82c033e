import type { Gate } from './gate';
import { page } from './responses';

interface Route {
  method: 'GET' | 'POST';
  answer: (request: Request) => Response | Promise<Response>;
}

export function router(routes: Record<string, Route>): Gate['handle'] {
  const all = new Map(Object.entries(routes));
  const link = { label: 'Open the dashboard', href: '/' };

  return async (request) => {
    const route = all.get(new URL(request.url).pathname);
    if (!route) return page({ status: 404, title: 'Not found', text: 'There is no such page.', link });
    if (request.method === route.method) return route.answer(request);

    const text = `This address answers only to ${route.method}.`;
    const response = page({ status: 405, title: 'Not allowed', text, link });
    response.headers.set('Allow', route.method);
    return response;
  };
}
