import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './loopback';

interface Review {
  spec: { groups?: string[]; extra?: { oid?: string[] }; resourceAttributes?: { namespace?: string } };
}

/**
 * Stands in for AKS's authorization webhook, which cannot run without Azure. Like it, it has no opinion of a review
 * without `extra.oid`. `assignments` has a namespace, or `*`, for the object id of a user or a group.
 */
export async function startAzureRbac(assignments: Record<string, string>) {
  const server = createServer(async (request, response) => {
    const review = (await json(request)) as Review;
    const { groups = [], extra, resourceAttributes } = review.spec;
    const principals = extra?.oid?.length === 1 ? [...extra.oid, ...groups] : [];
    const scopes = ['*', resourceAttributes?.namespace || '*'];
    const allowed = principals.some((id) => scopes.includes(assignments[id]));
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ ...review, status: { allowed } }));
  });
  return {
    url: `http://127.0.0.1:${await listen(server)}`,
    stop: () => server.close().closeAllConnections(),
  };
}
