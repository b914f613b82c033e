import * as z from 'zod';
import type { Inventory } from '../../model/inventory';
import { stableId } from '../../model/stable-id';
import { TICKET_GROUPINGS, type TicketGrouping } from '../../model/ticket';
import { formatLongJson } from '../../output/json';
import { jsonPieces } from '../../output/json-pieces';
import { formatPlan } from '../../output/plan-markdown';
import { formatTickets } from '../../output/tickets';
import { timelineOf } from '../../view/timeline';
import { visibilityOf } from '../../view/visibility';
import { download, logExport } from './exports';
import { createKeptPlans, type MadePlan } from './kept-plans';
import { longWork, shared } from './long-work';
import { oneOf, paging, scope, text } from './parameters';
import { defineRoute, Refusal, type ScopedCall } from './route';

const kept = createKeptPlans();

/** An empty plan would read as "there is nothing to do". */
function refuseIfBlind(inventories: Inventory[]): void {
  if (visibilityOf(inventories) === 'none')
    throw new Refusal(403, 'No resource is visible to you, so there is no plan for you');
}

type PlanQuery = Partial<Record<'target' | 'source' | 'plan', string>>;

function questionOf(revision: string, { target, source }: PlanQuery): string {
  return JSON.stringify([revision, target, source]);
}

function makePlan(call: ScopedCall, query: PlanQuery): Promise<MadePlan> {
  return longWork(call, ['plan', query.target, query.source], function* (current) {
    const { revision, inventories, optionsFor, operators } = current;
    if (query.plan === undefined) refuseIfBlind(inventories);
    // Before the first pause, so that it is the clearance for this revision.
    const isStillAllowed = call.store.noteClearance?.();
    const plan = yield* shared(current, ['plan', query.target], () =>
      operators[0].plan(inventories, optionsFor(query.target), operators),
    );
    const content = JSON.stringify({
      ...plan,
      sources: plan.sources.map((source) => ({ ...source, readAt: null })),
    });
    return {
      id: stableId(content),
      revision,
      question: questionOf(revision, query),
      madeAt: new Date().toISOString(),
      plan,
      characters: content.length,
      isWhole: visibilityOf(inventories) === 'all',
      isStillAllowed,
    };
  });
}

async function planFor(call: ScopedCall, query: PlanQuery): Promise<MadePlan> {
  const { store } = call;
  const { revision, inventories } = await call.settled();
  if (query.plan === undefined) refuseIfBlind(inventories);
  const named = kept.find(store, ({ id }) => id === query.plan);
  // It is withheld and not dropped, since the cluster may only have failed to answer.
  const isWithheld = (await named?.isStillAllowed?.()) === false;
  const known =
    named && !isWithheld
      ? named
      : kept.find(store, ({ question }) => question === questionOf(revision, query));
  const made = known ?? (await makePlan(call, query));
  kept.keep(store, made);
  if (query.plan !== undefined && query.plan !== made.id)
    throw new Refusal(
      410,
      isWithheld
        ? 'plan: the cluster does not confirm that you may still list what it holds'
        : 'plan: it is no longer kept, and the resources have changed since; make a new one',
    );
  return made;
}

async function downloadPlan(
  call: ScopedCall,
  query: PlanQuery,
  format?: 'json' | 'markdown',
): Promise<Response> {
  const { id, madeAt, plan: made } = await planFor(call, query);
  return download(call, { name: 'plan', format, question: { id, madeAt } }, () => {
    if (!format) return jsonPieces(made, 0);
    return format === 'json' ? formatLongJson(made) : [formatPlan(made)];
  });
}

async function downloadTickets(
  call: ScopedCall,
  question: PlanQuery & { by?: TicketGrouping },
): Promise<Response> {
  const { target, by = 'team' } = question;
  await call.settled();
  return download(call, { name: 'tickets', format: 'markdown', question }, function* (current) {
    const { inventories, optionsFor, operators } = current;
    refuseIfBlind(inventories);
    yield* formatTickets(yield* operators[0].tickets(inventories, optionsFor(target), operators, by));
  });
}

export const plan = defineRoute(
  z.strictObject({
    ...scope,
    plan: text,
    output: oneOf(['json', 'markdown', 'tickets']).optional(),
    by: oneOf(TICKET_GROUPINGS).optional(),
  }),
  async (query, call) => {
    const response = await (query.output === 'tickets'
      ? downloadTickets(call, query)
      : downloadPlan(call, query, query.output));
    logExport('plan', query, call);
    return response;
  },
);

export const timeline = defineRoute(
  z.strictObject({ ...scope, ...paging, plan: text }),
  async (query, call) => {
    const { id, revision, madeAt, plan: made } = await planFor(call, query);
    return Response.json({ revision, plan: id, madeAt, ...timelineOf(made, query) });
  },
);
