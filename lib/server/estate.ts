import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../inventory/types';
import { buildReport } from '../report/build';
import { detailOf } from '../report/detail';
import type { Report, ResourceDetail } from '../report/types';
import { readTarget, type Choice } from '../report/upgrade';
import { UserError } from '../shared/user-error';
import { readEach, type Source } from '../sources';

export const MAX_AGE_MS = 5 * 60_000;

/** What the dashboard's routes may ask. They live in another bundle, so only plain values cross. */
export interface Estate {
  report: (request: { target: string | null; refresh: boolean }) => Promise<Report | { error: string }>;
  resource: (id: string) => ResourceDetail | undefined;
}

interface EstateSetup {
  sources: Source[];
  /** The first reading of the sources. */
  inventories: Inventory[];
  choice: Choice;
  catalogue: Catalogue;
}

export function createEstate({ sources, inventories: first, choice, catalogue }: EstateSetup): Estate {
  let inventories = first;
  let readAt = Date.now();
  let reading: Promise<void> | undefined;

  async function readAgain(): Promise<void> {
    try {
      inventories = await readEach(sources);
      readAt = Date.now();
    } finally {
      reading = undefined;
    }
  }

  return {
    async report({ target, refresh }) {
      let chosen: Choice;
      try {
        chosen = target === null ? choice : { ...choice, target: readTarget(target, catalogue) };
      } catch (error) {
        if (error instanceof UserError) return { error: `target: ${error.message}` };
        throw error;
      }
      // Viewers who ask at once share one reading.
      if (refresh || Date.now() - readAt > MAX_AGE_MS) await (reading ??= readAgain());
      return buildReport(inventories, chosen, catalogue);
    },
    resource(id) {
      for (const inventory of inventories) {
        const resource = inventory.resources.find((candidate) => candidate.id === id);
        if (resource) return detailOf(resource, inventory, choice, catalogue);
      }
      return undefined;
    },
  };
}
