import { describeManagedBy, displayName } from '../../../../model/names';
import type { UpgradeStep, Step } from '../../../../model/plan';
import type { ReportCascade } from '../../../../model/report';
import type { Resource } from '../../../../model/resource';
import { count, listSome } from '../../../../model/util/words';
import { asoDetailsOf } from '../../details';
import { DANGERS } from '../dangers';
import { yamlOf } from '../yaml-lines';
import { createStep, toStepResource, type Scheduled } from '../step';
import {
  annotateCommand,
  applyCommand,
  exportsOf,
  reapplyCommand,
  restoreCommand,
  restoreExportsCommand,
  saveCommand,
  showCommand,
} from './commands';
import { guardedDelete } from './guarded-delete';
import { newFormOf, type NewForm } from './new-form';
import { chain } from './shell';
import type { Subtree, Member } from './subtree';
import type { Suspension } from './suspend';

const NAMES_SHOWN = 5;

const ROLLBACK =
  'Run the first command only after a delete, the second once all are Ready. Move the saved folder away before planning again.';

export interface Deletion {
  root: Resource;
  upgrade: UpgradeStep;
  /** Why it must go, in a sentence. */
  cause: string;
  reach: ReportCascade;
  subtree: Subtree;
  suspension: Suspension;
}

function subjectOf({ root, subtree }: Deletion): string {
  const below = subtree.members.length - 1;
  return `${displayName(root)}${below > 0 ? ` and ${count(below, 'descendant')}` : ''}`;
}

function namesOf(members: Member[]): string {
  return listSome(
    members.map(({ resource }) => displayName(resource)),
    NAMES_SHOWN,
  );
}

function suspendSteps({ root, suspension: { managedBy, suspend } }: Deletion): Step[] {
  if (suspend.length === 0) return [];
  const needsArgo = managedBy.some(({ tool }) => tool === 'argo-cd')
    ? ' Argo CD honours the annotation from 2.7 on.'
    : '';
  const details = [
    `Any of these could undo an annotation: ${managedBy.map(describeManagedBy).join(', ')}. Let a run that is under way finish.${needsArgo}`,
  ];
  return [
    createStep('suspend', `Suspend what writes ${displayName(root)} or a resource under it`, {
      details,
      commands: [chain(suspend)],
    }),
  ];
}

/** A plan that is made halfway through an earlier one takes that one's work for the normal state. */
function leftAsFound({ subtree, suspension }: Deletion): string[] {
  const skipped = subtree.members.filter(({ resource }) => asoDetailsOf(resource).policy === 'skip');
  const names = [
    ...(skipped.length > 0 ? [namesOf(skipped)] : []),
    ...suspension.suspendedAlready.map(describeManagedBy),
  ];
  return names.length > 0
    ? [
        `These are skip or suspended already, and this plan leaves them so: ${names.join(', ')}. If an earlier plan did that, undo it with that plan, and plan again.`,
      ]
    : [];
}

function saveStep(deletion: Deletion): Step {
  const { cause, reach, subtree } = deletion;
  return createStep('save', `Save ${subjectOf(deletion)}`, {
    details: [
      cause,
      'Let no Helm release or pipeline write these objects meanwhile. Remove the saved folder, which holds secrets, when all is well.',
      ...leftAsFound(deletion),
    ],
    reach,
    resources: subtree.members.map(({ resource }) => toStepResource(resource)),
    commands: [saveCommand(subtree)],
  });
}

function stepsToDelete(deletion: Deletion, newForms: NewForm[], task: string): Step[] {
  const { root, subtree } = deletion;
  const subject = subjectOf(deletion);
  const secrets = newForms.flatMap(({ createSecret }) => createSecret ?? []);
  const instructions = (isDone: boolean): string[] =>
    newForms
      .filter(({ createSecret }) => Boolean(createSecret) === isDone)
      .map(({ instruction }) => instruction);
  const title = secrets.length === newForms.length ? 'Create the Secrets for' : 'Prepare the new form of';
  const prepare = createStep('create-secret', `${title} ${displayName(root)}`, {
    details: instructions(false),
    background: instructions(true),
    commands: secrets.map(({ command }) => command),
  });
  return [
    ...suspendSteps(deletion),
    saveStep(deletion),
    ...(newForms.length > 0 ? [prepare] : []),
    createStep('annotate', `Set reconcile-policy: skip on ${subject}`, {
      background: ['A child does not inherit the policy, so each gets its own.'],
      commands: [annotateCommand(subtree)],
    }),
    createStep('delete', `Delete ${subject} from the cluster, not from Azure`, {
      task: `${task} ${displayName(root)} (it stays in Azure)`,
      dangers: [DANGERS.deletion],
      background: [
        `The command reads the namespace again. An object that is newer than this plan and skip already goes too, and is saved in ${subtree.folder}/unplanned.json.`,
      ],
      details: [
        'It deletes nothing unless all that would go is saved and annotated skip. Do not upgrade until it has succeeded; if it stops, see "If a step fails".',
        ...(exportsOf(subtree).length > 0
          ? [
              'The exported Secrets and ConfigMaps go too: until they are back, a pod that needs one cannot start.',
            ]
          : []),
      ],
      commands: [
        guardedDelete(
          subtree,
          secrets.map(({ check }) => check),
        ),
      ],
    }),
  ];
}

function closingSteps(
  { root, suspension: { resume } }: Deletion,
  title: string,
  rest: Partial<Step>,
): Step[] {
  return [
    createStep('fix', title, {
      ...rest,
      resources: [toStepResource(root)],
      producer: root.managedBy[0] ?? null,
    }),
    ...(resume.length > 0
      ? [createStep('resume', 'Resume what was suspended', { commands: [chain(resume)] })]
      : []),
  ];
}

function inPhases(upgrade: UpgradeStep, phase: Scheduled['phase'], steps: Step[]): Scheduled[] {
  // Two deletions can share a producer, which must wait for both.
  return steps.map((step) => ({ upgrade, phase: step.action === 'resume' ? 'last' : phase, step }));
}

function rollbackOf(deletion: Deletion): Scheduled {
  const { upgrade, subtree, suspension } = deletion;
  const step = createStep(
    'reapply',
    `If you stop between setting skip and installing ${upgrade.to}, bring back ${subjectOf(deletion)}`,
    {
      details: [
        ROLLBACK,
        ...(suspension.resume.length > 0
          ? [`When every object is back, take the step of ${upgrade.to} that resumes what was suspended.`]
          : []),
      ],
      commands: [
        chain([applyCommand(subtree, subtree.folder), showCommand(subtree)]),
        restoreCommand(subtree),
      ],
    },
  );
  return { upgrade, phase: 'rollback', step };
}

/** For a field that the next release cannot read in its stored form. */
export function scheduleRecreation(deletion: Deletion): Scheduled[] {
  const { root, upgrade, subtree } = deletion;
  const newForms = new Map(
    subtree.members.map((member) => [
      member,
      member.breaks.map((error) => newFormOf(error, member, subtree)),
    ]),
  );
  const subject = subjectOf(deletion);
  return [
    ...inPhases(upgrade, 'just-before', stepsToDelete(deletion, [...newForms.values()].flat(), 're-create')),
    rollbackOf(deletion),
    ...inPhases(upgrade, 'after', [
      createStep('reapply', `Apply ${subject} again, as skip`, {
        details: [
          `Also apply any unplanned.json in the saved folder.${exportsOf(subtree).length > 0 ? ' Do not apply the saved Secrets and ConfigMaps: ASO writes them anew, and refuses to overwrite what it does not own.' : ''}`,
        ],
        background: ['ASO finds the Azure resources without changing them.'],
        commands: [reapplyCommand(subtree, newForms), showCommand(subtree)],
      }),
      createStep('restore', `Restore the policy of ${subject}`, {
        details: ['First wait until all are Ready: one that is not would create a new Azure resource.'],
        commands: [restoreCommand(subtree)],
      }),
      ...closingSteps(deletion, `Change the manifest of ${displayName(root)}, or its next apply fails`, {
        newForm: [...newForms].flatMap(([{ resource }, own]) => [
          ...(own.length > 0 && resource !== root ? ['---', `# ${displayName(resource)}`] : []),
          ...yamlOf(own.map(({ path, value }) => [path, value])),
        ]),
      }),
    ]),
  ];
}

/** For a kind that the next release drops: its objects leave the cluster for good, and stay in Azure. */
export function scheduleDetachment(deletion: Deletion): Scheduled[] {
  const { upgrade, subtree } = deletion;
  const putBack = createStep('restore', `Put back the Secrets and ConfigMaps of ${subjectOf(deletion)}`, {
    details: ['No operator will write them again.'],
    commands: [restoreExportsCommand(subtree)],
  });
  const survivors = subtree.members.filter(({ breaks }) => breaks.length === 0);
  const reattach = `ASO no longer manages these either, though their kinds stay: ${namesOf(survivors)}. To keep them, declare them again with their saved azureName and the owner's armId.`;
  const steps = [
    ...stepsToDelete(deletion, [], 'detach'),
    ...(exportsOf(subtree).length > 0 ? [putBack] : []),
    ...closingSteps(deletion, `Take ${subjectOf(deletion)} out of the manifests`, {
      details: ['Otherwise the next apply brings them back.', ...(survivors.length > 0 ? [reattach] : [])],
    }),
  ];
  return [...inPhases(upgrade, 'just-before', steps), rollbackOf(deletion)];
}
