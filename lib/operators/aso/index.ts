import { rulesIn } from '../../engine/define-rule';
import type { AddedReleaseFile } from '../../catalogue/format';
import { readLiveResource } from '../../engine/read/read-resource';
import { defineOperator, type MainOperator, type Operator } from '../operator';
import { ASO_ADVICE } from './advice';
import { loadCatalogue } from './catalogue';
import { ASO_CHANGES } from './changes';
import { readCapzHost } from './cluster/capz-hosts';
import { belongsToAso } from './cluster/detection';
import { discover } from './cluster/discover';
import { crdRelease } from './cluster/version-evidence';
import { CAPZ_GROUP, isCapzHost } from './conventions';
import { coverage } from './coverage';
import { detailsSchema } from './details';
import { withRenamedFields } from './fix/fields';
import { asoInstallationSchema, installationOf } from './installation';
import { ASO_INVENTORY } from './inventory';
import { crdAssetUrl, RELEASES_URL } from './keys';
import { linksOf } from './links';
import { buildingPlan } from './plan/build';
import { buildingTickets } from './plan/tickets';
import { effectivePolicy } from './policy';
import { reconciliationOf } from './reconciliation';
import * as rules from './rules';

export function aso(added: AddedReleaseFile[] = []): MainOperator {
  const catalogue = loadCatalogue(added);
  const hooks: Partial<Operator> = {
    hasApi: (group, version) => group === CAPZ_GROUP || catalogue.hasApi(group, version),
    hasKind: (kind, known) =>
      isCapzHost(kind) ||
      ('labels' in kind
        ? belongsToAso(kind, known)
        : kind.served.some((version) => known.hasApi(kind.group, version))),
    crdRelease,
    discover,
    readLive: (object, origin, known) =>
      isCapzHost(origin) ? readCapzHost(object, origin, known) : [readLiveResource(object, origin, known)],
    detailsSchema,
    installationSchema: asoInstallationSchema,
    ...rulesIn(rules),
    coverage,
    links: linksOf,
    policyOf: (resource, { inventory, installed }) =>
      effectivePolicy(resource, installationOf(inventory), installed),
    inventory: ASO_INVENTORY,
    advice: ASO_ADVICE,
    withRenamedFields,
    changes: ASO_CHANGES,
    reconciliation: reconciliationOf,
  };
  return {
    ...defineOperator(catalogue, hooks),
    plan: buildingPlan,
    tickets: buildingTickets,
    loadFix: async () => (await import('./fix/run')).fix,
    loadVerifier: async () => (await import('./verify')).verifier,
    downloads: { url: RELEASES_URL, bundleUrl: crdAssetUrl },
  };
}
