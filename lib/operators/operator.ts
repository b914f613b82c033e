import * as z from 'zod';
import type { Catalogue } from '../catalogue/catalogue';
import { misspeltKind } from '../catalogue/spelling';
import { GENERAL_ADVICE } from '../engine/advice';
import { schemaGaps, unknownKindGap } from '../engine/coverage';
import type { Checkers, OperatorChecks } from '../engine/operator';
import { readLiveResource, readManifestResource } from '../engine/read/read-resource';
import { recheck } from '../engine/recheck';
import { defaultTarget } from '../engine/upgrade';
import { crdName } from '../model/group-kind';
import { installationSchema, type VersionEvidence } from '../model/installation';
import type { Inventory } from '../model/inventory';
import { VERSION_LABEL } from '../model/keys';
import { maskObject } from '../model/masking/mask-object';
import type { UpgradeOptions } from '../model/options';
import type { Plan } from '../model/plan';
import { parseRelease } from '../model/release';
import type { TicketGrouping, Tickets } from '../model/ticket';
import { groupBy } from '../model/util/collections';
import { count } from '../model/util/words';
import type { Work } from '../model/util/work';
import type { Verification } from '../model/verification';
import type { CrdIdentity } from '../sources/cluster/kinds';
import type { ManifestsRequest } from '../sources/manifests';
import type { Discovery, OperatorReader } from '../sources/operator';

export interface Operator extends OperatorChecks, OperatorReader {}

/** The one that `plan`, `fix` and the downloads of releases are about. */
export interface MainOperator extends Operator {
  plan: (inventories: Inventory[], options: UpgradeOptions, operators: Checkers) => Work<Plan>;
  tickets: (
    inventories: Inventory[],
    options: UpgradeOptions,
    operators: Checkers,
    by: TicketGrouping,
  ) => Work<Tickets>;
  /** Loaded on demand. */
  loadFix: () => Promise<Fixer>;
  loadVerifier: () => Promise<Verifier>;
  /** Where its releases are published, and the address of one's CRD bundle under such a place. */
  downloads: { url: string; bundleUrl: (release: string, base: string) => string };
}

export type AllOperators = readonly [MainOperator, ...Operator[]];

export interface FixedFiles {
  files: { file: string; original: string; text: string; diff: () => string }[];
  summary: (isWritten: boolean) => string;
  /** As they read once the files are written. */
  inventories: Inventory[];
}

export type Fixer = (
  request: ManifestsRequest,
  options: UpgradeOptions,
  operators: AllOperators,
) => Promise<FixedFiles>;

export interface VerifyRequest {
  options: UpgradeOptions & { target: string };
  before: Inventory[] | null;
  isRolloutOnly: boolean;
}

export interface Verifier {
  /** Takes the place of the operator's own, and reads more. */
  discover: Operator['discover'];
  /** What it returns checks each reading in turn. */
  start: (request: VerifyRequest, operators: Checkers) => (inventories: Inventory[]) => Verification;
}

function crdRelease({ labels }: CrdIdentity): string | null {
  return parseRelease(labels[VERSION_LABEL] ?? '');
}

/** Its objects, and the release that its CRDs are labelled with. */
async function discover({ catalogue, kinds, everyCrd, readObjects }: Discovery): Promise<Partial<Inventory>> {
  if (kinds.length === 0) return {};
  const crds = everyCrd?.filter((crd) => kinds.includes(crd)) ?? null;
  const versionEvidence = [...groupBy(crds ?? [], crdRelease)].flatMap(([release, own]): VersionEvidence[] =>
    release ? [{ from: 'crd-label', release, subject: count(own.length, 'CRD') }] : [],
  );
  const { resources, unread, gaps } = await readObjects();
  const unknown = kinds.filter((kind) => !catalogue.kind(kind)).map((kind) => unknownKindGap(crdName(kind)));
  return {
    installations: { [catalogue.name]: { versionEvidence, crds } },
    resources,
    unread,
    gaps: [...gaps, ...unknown],
  };
}

/** An operator is its catalogue. Each hook replaces what that gives by itself. */
export function defineOperator(catalogue: Catalogue, hooks: Partial<Operator> = {}): Operator {
  return {
    name: catalogue.name,
    title: catalogue.title,
    catalogue,
    hasApi: catalogue.hasApi,
    hasKind: ({ group, served }, { hasApi }) => served.some((version) => hasApi(group, version)),
    crdRelease,
    discover,
    readLive: (...source) => [readLiveResource(...source)],
    readManifest: readManifestResource,
    detailsSchema: z.undefined().optional(),
    installationSchema,
    maskDocument: (resource, known) =>
      maskObject(
        resource.document,
        known.kind(resource) ?? misspeltKind(resource, resource.version?.version ?? '', known),
      ),
    recheck,
    defaultTarget,
    advice: GENERAL_ADVICE,
    sourceRules: [],
    resourceRules: [],
    coverage: (context, doubtful) => ({ gaps: schemaGaps(context, doubtful), notices: [] }),
    ...hooks,
  };
}
