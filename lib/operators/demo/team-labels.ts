import type { Inventory } from '../../model/inventory';
import { labelledTeam } from '../../model/team';

/** The label `team` of the invented namespaces. */
const TEAMS: Record<string, string> = {
  'aks-platform': 'platform',
  catalog: 'discovery',
  search: 'discovery',
  checkout: 'orders',
  payments: 'orders',
  shipping: 'orders',
};

/** No label of the demo's is masked, so its resources still have them all. */
export function withDemoTeams(inventory: Inventory, label: string | undefined): Inventory {
  if (label === undefined) return inventory;
  const namespaces = inventory.resources
    .flatMap(({ namespace }) => namespace ?? [])
    .map((name) => [name, labelledTeam({ metadata: { labels: { team: TEAMS[name] } } }, label)] as const);
  return {
    ...inventory,
    teams: { label, namespaces: Object.fromEntries(namespaces) },
    resources: inventory.resources.map((resource) => {
      const team = labelledTeam(resource.document, label);
      return team === null ? resource : { ...resource, team };
    }),
  };
}
