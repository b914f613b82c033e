import type { Finding } from '../../../model/finding';
import type { Step } from '../../../model/plan';
import type { Resource } from '../../../model/resource';
import { ANNOTATIONS } from '../keys';

type Words = Pick<Step, 'task' | 'sentence'>;

/** For the rules whose path does not say what to do, or whose advice is long. A sentence keeps each warning of loss. */
const OF_RULES: Partial<Record<string, (finding: Finding) => Words>> = {
  'sync-period': ({ release }) => ({
    task: 'check AZURE_SYNC_PERIOD',
    sentence: `If AZURE_SYNC_PERIOD is set but empty, ${release} starts to undo changes made in Azure, hourly, unless the upgrade sets it to "never".`,
  }),
  'owner-reference-outdated': ({ commands }) => ({
    task: 'update ownerReferences',
    ...(commands.length > 0 && {
      sentence:
        'Update the API version in these ownerReferences by command, never by hand: naming a vanished owner deletes the object, in Azure too.',
    }),
  }),
  'managed-fields-outdated': () => ({ task: 'update managedFields' }),
  'recreate-strategy': () => ({ task: "switch the Deployment's strategy" }),
  'resource-failing': ({ evidence }) => ({
    task: 'fix failing resources',
    sentence: `Fix this object before upgrading. ${evidence}`,
  }),
  'shared-resource': ({ message }) => ({
    task: 'protect shared Azure resources',
    sentence: `Set ${ANNOTATIONS.reconcilePolicy}: detach-on-delete in this object's manifest; until then delete neither it, its owner nor its namespace. ${message}`,
  }),
  'fix-not-deployed': ({ message }) => ({
    task: 'get GitOps syncing',
    sentence: `${message} See what it would apply or prune, then let it sync before you upgrade.`,
  }),
  'orphan-ignored': ({ until }) => ({
    task: 'delete no instance',
    sentence: `Until Template Operator runs ${until}, delete no TemplateInstance and take no object out of a Template: despite deletion-policy: Orphan, its Azure resource would be deleted.`,
  }),
  'missing-key': () => ({ task: 'fix template keys' }),
  'kubernetes-floor': ({ release, severity }) => ({
    task: 'upgrade Kubernetes',
    sentence: `Upgrade Kubernetes to 1.33 first, or the CRDs of ${release} ${severity === 'blocker' ? 'will' : 'may'} not install.`,
  }),
};

/** A finding's fix as the overview and the short plan put it. */
export function shortWordsOf(finding: Finding, resource: Resource | null): Words {
  const { rule, path, subject, severity, message } = finding;
  const verb = severity === 'blocker' ? 'fix' : 'check';
  const what = path ?? resource?.kind ?? subject ?? `this: ${message.replace(/\.$/, '')}`;
  return OF_RULES[rule]?.(finding) ?? { task: `${verb} ${what}` };
}
