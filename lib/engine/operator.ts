import type { Catalogue } from '../catalogue/catalogue';
import type { Cascade, Consequences, EffectivePolicy } from '../model/cascade';
import type { Cell } from '../model/columns';
import type { Reconciliation, ResourceChanges, ResourceIn, ResourcePair } from '../model/diff';
import type { Finding, Severity } from '../model/finding';
import type { Gap, Inventory } from '../model/inventory';
import type { Operators } from '../model/operators';
import type { Releases } from '../model/options';
import type { Link, OwnerGraph, Ownership } from '../model/ownership';
import type { Upgrade } from '../model/release';
import type { Resource, ValidationError } from '../model/resource';
import type { JsonObject } from '../model/util/json';
import type { Advice } from './advice';

/** One source, as one operator's rules see it. `installed`, `target` and `catalogue` are that operator's. */
export interface OperatorContext extends Upgrade {
  operator: OperatorChecks;
  /** With what this source's own CRDs add. */
  catalogue: Catalogue;
  /** What the user gave as `--from` and `--target`. */
  asked: Releases;
  inventory: Inventory;
  /** The same for the main operator, whose objects another may write. */
  main: Upgrade & { catalogue: Catalogue };
  /** From `--kube-version`, or else the cluster. */
  kubeVersion: string | null;
  cascadeOf: (resource: Resource) => Cascade;
}

export interface ResourceContext extends OperatorContext {
  resource: Resource;
  ownership: Ownership;
}

/** `by release` blocks unless the finding's release comes after the target. */
export type RuleSeverity = Severity | 'by release';

export type RuleFinding = Omit<Finding, 'id' | 'rule' | 'waiver' | 'source' | 'resource'>;

/** For `explain`. `{path}` stands for the field. */
export interface Example {
  before: string;
  after: string;
}

/** Made by `defineRule` or `defineSourceRule`. */
export interface Rule<Context = ResourceContext> {
  id: string;
  description: string;
  scope: 'resource' | 'source';
  severities: RuleSeverity[];
  example?: Example;
  /** Among findings of one severity and release, a lower one comes first; then the id decides. 0 unless given. */
  order?: number;
  /** Whether one run serves all resources with the same `cacheKeyOf`: it quotes the rest at most. */
  isCacheable?: boolean;
  /** Whether several releases can each hit one subject at one path, so that the release goes into the id. */
  isPerRelease?: boolean;
  /** Whether the plan has steps of its own for the matter, so that the finding's fix is none. */
  hasOwnStep?: boolean;
  /** Whether the plan deals with it before the first upgrade, though it blocks none. */
  isRisk?: boolean;
  /** The first release on which the plan's step can be done. The installed one, if undefined. */
  earliestFix?: (
    finding: Finding,
    context: OperatorContext,
    resource: Resource | null,
  ) => string | null | undefined;
  check: (context: Context) => RuleFinding[];
}

/** An API of the main operator's that another operator's object names, as in a template. */
export interface NamedApi {
  group: string;
  version: string;
  /** Null where the text does not show it. */
  kind: string | null;
  path: string;
  /** The path and the line, in words. */
  place: string;
  /** Whether an object is only read at it, and not written. */
  isOnlyRead: boolean;
  /** The spec of an object that was written at it, if one is known. */
  spec: () => unknown;
  advice: { effect: string; beforeMoving: string; beforeRemoving: string };
}

/** What the engine asks of an operator. `defineOperator` fills in what a catalogue alone can answer. */
export interface OperatorChecks {
  name: string;
  title: string;
  catalogue: Catalogue;
  /** The target where the user names none. */
  defaultTarget: (installed: string | null, catalogue: Catalogue) => string;
  sourceRules: Rule<OperatorContext>[];
  /** Beside the schema rules. They see every resource, whichever operator read it. */
  resourceRules: Rule[];
  /** What was not checked, and what is out of scope. `doubtful` has the resources that their schemas leave open. */
  coverage: (context: OperatorContext, doubtful: Resource[]) => { gaps: Gap[]; notices: string[] };
  /** Every resource whose findings depend on other objects must have one. */
  links?: (inventory: Inventory) => Map<Resource, Link>;
  /** What it deletes when a resource goes. Null where that is not known. */
  deletes?: (resource: Resource, context: OperatorContext) => Consequences | null;
  /** Whether deleting one of its objects deletes something in Azure. */
  policyOf?: (resource: Resource, context: OperatorContext) => EffectivePolicy;
  /** Its own words in the inventory. */
  inventory?: {
    credentialOf: (resource: Resource) => Cell;
    /** What may decide a policy that `policyOf` had to assume, and where to look. */
    explainUnknownPolicy: (context: OperatorContext) => string;
  };
  advice: Advice;
  /** For `kind-removed` and `version-removed`. */
  namedApis?: (context: ResourceContext) => NamedApi[];
  /** The object with the fields that a release renames under their new names. */
  withRenamedFields?: (resource: Resource, error: ValidationError, catalogue: Catalogue) => JsonObject;
  /** What it compares of two states of an object, and the rest of a spec, which is compared field by field. */
  changes?: {
    compare: (old: ResourceIn, current: ResourceIn) => ResourceChanges;
    restOf: (spec: JsonObject) => JsonObject;
  };
  /** Whether the release that runs now has taken up every object, between two snapshots. */
  reconciliation?: (old: Inventory, current: Inventory, pairs: ResourcePair[]) => Reconciliation;
}

export type Checkers = Operators<OperatorChecks>;

/** One source under one upgrade: the main operator's context, and beside it those of all that the source has. */
export interface SourceContext extends OperatorContext {
  operators: Checkers;
  contexts: OperatorContext[];
  ownerGraph: OwnerGraph;
}
