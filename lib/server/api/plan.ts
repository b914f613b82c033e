import { z } from 'zod';
import type { Inventory } from '../../model/inventory';
import type { Plan } from '../../model/plan';
import { stableId } from '../../model/stable-id';
import { TICKET_GROUPINGS } from '../../model/ticket';
import { formatJson } from '../../output/json';
import { formatPlan } from '../../output/plan-markdown';
import { formatTickets } from '../../output/tickets';
import { timelineOf } from '../../view/timeline';
import { visibilityOf } from '../../view/visibility';
import type { StoreView } from '../store';
import { download, logExport } from './exports';
import { oneOf, paging, scope, text } from './parameters';
import { defineRoute, Refusal, type ScopedCall } from './route';

const PLANS_KEPT = 4;

interface MadePlan {
  /** From its content, so that it means the same plan after a restart. */
  id: string;
  revision: string;
  question: string;
  madeAt: string;
  plan: Plan;
  isStillAllowed?: () => Promise<boolean>;
}

// Whoever carries a plan out changes the cluster, and a newer plan lacks the steps that bring deleted objects back.
const kept = new WeakMap<StoreView, MadePlan[]>();

/** An empty plan would read as "there is nothing to do". */
function refuseIfBlind(inventories: Inventory[]): void {
  if (visibilityOf(inventories) === 'none')
    throw new Refusal(403, 'No resource is visible to you, so there is no plan for you');
}

async function planFor(
  { store, settled }: ScopedCall,
  query: Partial<Record<'target' | 'source' | 'plan', string>>,
): Promise<MadePlan> {
  const { revision, inventories, optionsFor, operators } = await settled();
  if (query.plan === undefined) refuseIfBlind(inventories);
  const question = JSON.stringify([revision, query.target, query.source]);
  const isStillAllowed = store.noteClearance?.();
  const named = kept.get(store)?.find(({ id }) => id === query.plan);
  // It is withheld and not dropped, since the cluster may only have failed to answer.
  const isWithheld = (await named?.isStillAllowed?.()) === false;
  const earlier = kept.get(store) ?? [];
  const known = named && !isWithheld ? named : earlier.find((made) => made.question === question);
  const plan = known?.plan ?? operators[0].plan(inventories, optionsFor(query.target), operators);
  const made = known ?? {
    id: stableId(
      JSON.stringify({ ...plan, sources: plan.sources.map((source) => ({ ...source, readAt: null })) }),
    ),
    revision,
    question,
    madeAt: new Date().toISOString(),
    plan,
    isStillAllowed,
  };
  kept.set(store, [made, ...earlier.filter(({ id }) => id !== made.id)].slice(0, PLANS_KEPT));
  if (query.plan !== undefined && query.plan !== made.id)
    throw new Refusal(
      410,
      isWithheld
        ? 'plan: the cluster does not confirm that you may still list what it holds'
        : 'plan: it is no longer kept, and the resources have changed since; make a new one',
    );
  return made;
}

export const plan = defineRoute(
  z.strictObject({
    ...scope,
    plan: text,
    output: oneOf(['json', 'markdown', 'tickets']).optional(),
    by: oneOf(TICKET_GROUPINGS).optional(),
  }),
  async (query, call) => {
    if (query.output === 'tickets') {
      const { inventories, optionsFor, operators } = await call.settled();
      refuseIfBlind(inventories);
      const made = operators[0].tickets(inventories, optionsFor(query.target), operators, query.by ?? 'team');
      logExport('plan', query, call);
      return download(formatTickets(made), 'tickets', 'markdown');
    }
    const made = await planFor(call, query);
    logExport('plan', query, call);
    if (!query.output) return Response.json(made.plan);
    return download((query.output === 'json' ? formatJson : formatPlan)(made.plan), 'plan', query.output);
  },
);

export const timeline = defineRoute(
  z.strictObject({ ...scope, ...paging, plan: text }),
  async (query, call) => {
    const { id, revision, madeAt, plan: made } = await planFor(call, query);
    return Response.json({ revision, plan: id, madeAt, ...timelineOf(made, query) });
  },
);
