import { shortPath, type ResourceChange, type ResourceIn } from '../../model/diff';
import type { Finding, Severity } from '../../model/finding';
import { displayName, displayNameAndPlace } from '../../model/names';
import type { Resource } from '../../model/resource';
import { stableId } from '../../model/stable-id';

const IF_MEANT = 'If it is meant, waive this finding in .aso-ready.yaml.';

interface ChangeRule {
  description: string;
  problem: (change: { field: string; old: string; now: string }) => string;
  fix: string;
  /** For the terminal, where `problem` names what differs between like findings. */
  title?: string;
}

const RULES = {
  'protection-lost': {
    description: 'A change takes away what kept a resource from being deleted in Azure.',
    problem: ({ field, old, now }) =>
      `${field} was ${old} and is now ${now}: removing the object now deletes the resource in Azure.`,
    fix: `Put the annotation back. ${IF_MEANT}`,
  },
  'credential-changed': {
    description: 'A change gives a resource another credential.',
    problem: ({ old, now }) =>
      `credential-from was ${old} and is now ${now}: ASO acts as another identity, which may be of another subscription.`,
    fix: `Put the annotation back as it was. ${IF_MEANT}`,
  },
  'owner-changed': {
    description: 'A change gives a resource another owner.',
    problem: ({ old, now }) =>
      `The owner was ${old} and is now ${now}. ASO refuses that once the resource exists in Azure.`,
    fix: `Put spec.owner back as it was. ${IF_MEANT}`,
  },
  'export-lost': {
    description: 'A change drops the export of a Secret or a ConfigMap.',
    problem: ({ old }) => `It no longer exports this to ${old}, which workloads may read.`,
    fix: `Put the export back under spec.operatorSpec. ${IF_MEANT}`,
  },
  'field-lost': {
    description: 'A change drops a field of the spec.',
    problem: ({ field, old }) => `${field} was ${old} and is no longer set, so Azure may reset it.`,
    fix: `Set it again, or what replaces it at this API version. ${IF_MEANT}`,
  },
  'resource-removed': {
    description: 'A change removes a resource that has no delete protection.',
    problem: ({ old }) => `${old} is no longer deployed. Once it is pruned, ASO deletes it in Azure.`,
    title: 'No longer deployed: once it is pruned, ASO deletes it in Azure',
    fix: `To keep it in Azure, first set reconcile-policy: detach-on-delete on it and on all that it owns, in a change of its own. ${IF_MEANT}`,
  },
  'resource-changed': {
    description: 'Any other change to a resource.',
    problem: ({ field, old, now }) => `${field} was ${old} and is now ${now}.`,
    fix: 'None, if it is meant.',
  },
} satisfies Record<string, ChangeRule>;

type RuleId = keyof typeof RULES;

/** They run only under `--base`. */
export const CHANGE_RULES = Object.entries(RULES).map(([id, { description }]) => ({ id, description }));

export interface Setting {
  source: string;
  /** The revision, for people. */
  ref: string;
  /** Whether an API version or the pin changes too. Only then is what goes missing likely to be an accident. */
  isMigration: boolean;
}

function toFinding(
  rule: RuleId,
  severity: Severity,
  change: Pick<ResourceChange, 'path' | 'old' | 'new'>,
  { source, ref }: Setting,
): Omit<Finding, 'id' | 'resource' | 'subject'> {
  const { path = null, old, new: now } = change;
  const { title }: ChangeRule = RULES[rule];
  return {
    rule,
    messageId: rule,
    severity,
    release: null,
    until: null,
    impact: null,
    path,
    message: RULES[rule].problem({
      field: shortPath(path ?? ''),
      old: old ?? 'not set',
      now: now ?? 'not set',
    }),
    ...(title && { title }),
    evidence: `Compared with ${ref}.`,
    remedy: RULES[rule].fix,
    commands: [],
    note: null,
    waiver: null,
    source,
  };
}

const OWN_PATHS: Partial<Record<ResourceChange['change'], string>> = {
  'version-changed': 'apiVersion',
  'owner-changed': 'spec.owner',
};

export function changeFinding(resource: Resource, change: ResourceChange, setting: Setting): Finding {
  const rule = change.isRegression && change.change in RULES ? (change.change as RuleId) : 'resource-changed';
  const severity =
    rule === 'resource-changed'
      ? 'info'
      : rule === 'field-lost' && !setting.isMigration
        ? 'warning'
        : 'blocker';
  const path = change.path ?? OWN_PATHS[change.change];
  const location = resource.places?.[path ?? ''] ?? resource.location;
  return {
    id: stableId(resource.id, rule, path ?? null),
    ...toFinding(rule, severity, { ...change, path }, setting),
    subject: null,
    resource: resource.id,
    ...(location && { location }),
  };
}

export function removalFinding({ resource, inventory }: ResourceIn, setting: Setting): Finding {
  const rule = 'resource-removed';
  const old = `${displayNameAndPlace(resource)}${inventory.name === setting.source ? '' : ` of ${inventory.name}`}`;
  return {
    id: stableId(resource.id, rule, null),
    ...toFinding(rule, setting.isMigration ? 'blocker' : 'warning', { old, new: null }, setting),
    subject: displayName(resource),
    resource: null,
  };
}
