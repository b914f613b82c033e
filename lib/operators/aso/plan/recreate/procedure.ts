import { describeManagedBy, displayName } from '../../../../model/names';
import type { UpgradeStep, Step } from '../../../../model/plan';
import type { ReportCascade } from '../../../../model/report';
import type { Resource } from '../../../../model/resource';
import { count, listSome } from '../../../../model/util/words';
import { asoDetailsOf } from '../../details';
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
  return `${displayName(root)}${below > 0 ? ` and the ${count(below, 'resource')} under it` : ''}`;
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
      `Keep this plan, and run its commands from one folder. ${subtree.folder} will hold secret values: remove it when all is well. Until the end, run no helm upgrade or pipeline that writes these objects.`,
      ...leftAsFound(deletion),
    ],
    reach,
    resources: subtree.members.map(({ resource }) => toStepResource(resource)),
    commands: [saveCommand(subtree)],
  });
}

function stepsToDelete(deletion: Deletion, newForms: NewForm[], afterAStop: string): Step[] {
  const { root, subtree } = deletion;
  const subject = subjectOf(deletion);
  const secrets = newForms.flatMap(({ createSecret }) => createSecret ?? []);
  const prepare = createStep('create-secret', `Prepare the new form of ${displayName(root)}`, {
    details: newForms.map(({ instruction }) => instruction),
    commands: secrets.map(({ command }) => command),
  });
  return [
    ...suspendSteps(deletion),
    saveStep(deletion),
    ...(newForms.length > 0 ? [prepare] : []),
    createStep('annotate', `Put the policy skip on ${subject}`, {
      details: ['A child does not inherit the policy, so each gets its own.'],
      commands: [annotateCommand(subtree)],
    }),
    createStep('delete', `Delete ${subject} from the cluster, not from Azure`, {
      details: [
        'The command reads the namespace again, and deletes nothing unless all that the deletion reaches is saved and skip. Do not upgrade until it has succeeded.',
        `If it stops, ${afterAStop} An object that is newer than this plan and skip already goes too, and is saved in ${subtree.folder}/unplanned.json for you to apply again.`,
        ...(exportsOf(subtree).length > 0
          ? [
              'The exported Secrets and ConfigMaps go too: until they are back, a pod that needs one cannot start.',
            ]
          : []),
        `To bring the objects back without the upgrade, as skip: ${applyCommand(subtree, subtree.folder)}`,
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

function closingSteps({ root, suspension: { resume } }: Deletion, title: string, details: string[]): Step[] {
  return [
    createStep('fix', title, {
      details,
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
  const afterAStop =
    "run this hop's steps that restore the policies and resume, move the saved folder away, and only then plan again.";
  return [
    ...inPhases(upgrade, 'just-before', stepsToDelete(deletion, [...newForms.values()].flat(), afterAStop)),
    ...inPhases(upgrade, 'after', [
      createStep('reapply', `Apply ${subject} again, as skip`, {
        details: [
          'ASO finds the Azure resources without changing them, and writes the exports anew. Do not apply the saved exports: ASO refuses to overwrite what it does not own.',
        ],
        commands: [reapplyCommand(subtree, newForms), showCommand(subtree)],
      }),
      createStep('restore', `Restore the policy of ${subject}`, {
        details: [
          'Wait until all are Ready. One that is not has not found its Azure resource, and would create a new one.',
        ],
        commands: [restoreCommand(subtree)],
      }),
      ...closingSteps(deletion, `Give ${displayName(root)} its new form where its manifest is kept`, [
        'Otherwise the next apply fails.',
      ]),
    ]),
  ];
}

/** For a kind that the next release drops: its objects leave the cluster for good, and stay in Azure. */
export function scheduleDetachment(deletion: Deletion): Scheduled[] {
  const { upgrade, subtree } = deletion;
  const putBack = createStep('restore', `Put back the exports of ${subjectOf(deletion)}`, {
    details: ['No operator will write them again.'],
    commands: [restoreExportsCommand(subtree)],
  });
  const survivors = subtree.members.filter(({ breaks }) => breaks.length === 0);
  const reattach = `ASO no longer manages these either, though their kinds stay: ${namesOf(survivors)}. To keep them, declare them again with their saved azureName and the owner's armId.`;
  return inPhases(upgrade, 'just-before', [
    ...stepsToDelete(deletion, [], 'move the saved folder away, and plan again.'),
    ...(exportsOf(subtree).length > 0 ? [putBack] : []),
    ...closingSteps(deletion, `Take ${subjectOf(deletion)} out of the manifests`, [
      'Otherwise the next apply brings them back.',
      ...(survivors.length > 0 ? [reattach] : []),
    ]),
  ]);
}
