import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../inventory/types';
import { assess } from './assessment';
import { reportOnSource, verdictOf } from './source-report';
import { REPORT_SCHEMA_VERSION, type Report } from './types';
import type { Choice } from './upgrade';

export function buildReport(inventories: Inventory[], choice: Choice, catalogue: Catalogue): Report {
  const parts = inventories.map((inventory) => reportOnSource(assess(inventory, choice, catalogue), choice));
  const gaps = parts.flatMap((part) => part.gaps);
  const findings = parts.flatMap((part) => part.findings);
  return {
    schemaVersion: REPORT_SCHEMA_VERSION,
    verdict: verdictOf({ findings, gaps }),
    sources: parts.map((part) => part.source),
    gaps,
    resources: parts.flatMap((part) => part.resources),
    findings,
    releases: catalogue.releases,
  };
}
