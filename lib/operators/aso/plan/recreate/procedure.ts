import { describeProducer, displayName } from '../../../../model/names';
import type { Resource } from '../../../../model/inventory';
import type { ReportReach } from '../../../../model/report';
import { count, listSome } from '../../../../model/util/words';
import { createStep, toStepResource, type Scheduled } from '../step';
import type { Leg, Step } from '../../../../model/plan';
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
import type { Family, Member } from './subtree';
import { guardedDelete } from './guarded-delete';
import { newFormOf, type NewForm } from './new-form';
import { chain } from './shell';
import type { Suspension } from './suspend';

const NAMES_SHOWN = 5;

export interface Deletion {
  root: Resource;
  leg: Leg;
  /** Why it must go, in a sentence. */
  cause: string;
  reach: ReportReach;
  family: Family;
  suspension: Suspension;
}

function subjectOf({ root, family }: Deletion): string {
  const below = family.members.length - 1;
  return `${displayName(root)}${below > 0 ? ` and the ${count(below, 'resource')} under it` : ''}`;
}

function namesOf(members: Member[]): string {
  return listSome(
    members.map(({ resource }) => displayName(resource)),
    NAMES_SHOWN,
  );
}

function suspendSteps({ root, suspension: { producers, suspend } }: Deletion): Step[] {
  if (suspend.length === 0) return [];
  const needsArgo = producers.some(({ tool }) => tool === 'argo-cd')
    ? ' Argo CD honours the annotation from 2.7 on.'
    : '';
  const details = [
    `Any of these could undo an annotation: ${producers.map(describeProducer).join(', ')}. Let a run that is under way finish.${needsArgo}`,
  ];
  return [
    createStep('suspend', `Suspend what writes ${displayName(root)} or a resource under it`, {
      details,
      commands: [chain(suspend)],
    }),
  ];
}

/** A plan that is made halfway through an earlier one takes that one's work for the normal state. */
function leftAsFound({ family, suspension }: Deletion): string[] {
  const skipped = family.members.filter(({ resource }) => resource.lifecycle.policy === 'skip');
  const names = [
    ...(skipped.length > 0 ? [namesOf(skipped)] : []),
    ...suspension.suspendedAlready.map(describeProducer),
  ];
  return names.length > 0
    ? [
        `These are skip or suspended already, and this plan leaves them so: ${names.join(', ')}. If an earlier plan did that, undo it with that plan, and plan again.`,
      ]
    : [];
}

function saveStep(deletion: Deletion): Step {
  const { cause, reach, family } = deletion;
  return createStep('save', `Save ${subjectOf(deletion)}`, {
    details: [
      cause,
      `Keep this plan, and run its commands from one folder. ${family.folder} will hold secret values: remove it when all is well. Until the end, run no helm upgrade or pipeline that writes these objects.`,
      ...leftAsFound(deletion),
    ],
    reach,
    resources: family.members.map(({ resource }) => toStepResource(resource)),
    commands: [saveCommand(family)],
  });
}

function stepsToDelete(deletion: Deletion, newForms: NewForm[], afterAStop: string): Step[] {
  const { root, family } = deletion;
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
      commands: [annotateCommand(family)],
    }),
    createStep('delete', `Delete ${subject} from the cluster, not from Azure`, {
      details: [
        'The command reads the namespace again, and deletes nothing unless all that the deletion reaches is saved and skip. Do not upgrade until it has succeeded.',
        `If it stops, ${afterAStop} An object that is newer than this plan and skip already goes too, and is saved in ${family.folder}/unplanned.json for you to apply again.`,
        ...(exportsOf(family).length > 0
          ? [
              'The exported Secrets and ConfigMaps go too: until they are back, a pod that needs one cannot start.',
            ]
          : []),
        `To bring the objects back without the upgrade, as skip: ${applyCommand(family, family.folder)}`,
      ],
      commands: [
        guardedDelete(
          family,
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
      producer: root.producers[0] ?? null,
    }),
    ...(resume.length > 0
      ? [createStep('resume', 'Resume what was suspended', { commands: [chain(resume)] })]
      : []),
  ];
}

function inPhases(leg: Leg, phase: Scheduled['phase'], steps: Step[]): Scheduled[] {
  // Two deletions can share a producer, which must wait for both.
  return steps.map((step) => ({ leg, phase: step.action === 'resume' ? 'last' : phase, step }));
}

/** For a field that the next release cannot read in its stored form. */
export function scheduleRecreation(deletion: Deletion): Scheduled[] {
  const { root, leg, family } = deletion;
  const newForms = new Map(
    family.members.map((member) => [
      member,
      member.breaks.map((rejection) => newFormOf(rejection, member, family)),
    ]),
  );
  const subject = subjectOf(deletion);
  const afterAStop =
    "run this hop's steps that restore the policies and resume, move the saved folder away, and only then plan again.";
  return [
    ...inPhases(leg, 'just-before', stepsToDelete(deletion, [...newForms.values()].flat(), afterAStop)),
    ...inPhases(leg, 'after', [
      createStep('reapply', `Apply ${subject} again, as skip`, {
        details: [
          'ASO finds the Azure resources without changing them, and writes the exports anew. Do not apply the saved exports: ASO refuses to overwrite what it does not own.',
        ],
        commands: [reapplyCommand(family, newForms), showCommand(family)],
      }),
      createStep('restore', `Restore the policy of ${subject}`, {
        details: [
          'Wait until all are Ready. One that is not has not found its Azure resource, and would create a new one.',
        ],
        commands: [restoreCommand(family)],
      }),
      ...closingSteps(deletion, `Give ${displayName(root)} its new form where its manifest is kept`, [
        'Otherwise the next apply fails.',
      ]),
    ]),
  ];
}

/** For a kind that the next release drops: its objects leave the cluster for good, and stay in Azure. */
export function scheduleDetachment(deletion: Deletion): Scheduled[] {
  const { leg, family } = deletion;
  const putBack = createStep('restore', `Put back the exports of ${subjectOf(deletion)}`, {
    details: ['No operator will write them again.'],
    commands: [restoreExportsCommand(family)],
  });
  const survivors = family.members.filter(({ breaks }) => breaks.length === 0);
  const reattach = `ASO no longer manages these either, though their kinds stay: ${namesOf(survivors)}. To keep them, declare them again with their saved azureName and the owner's armId.`;
  return inPhases(leg, 'just-before', [
    ...stepsToDelete(deletion, [], 'move the saved folder away, and plan again.'),
    ...(exportsOf(family).length > 0 ? [putBack] : []),
    ...closingSteps(deletion, `Take ${subjectOf(deletion)} out of the manifests`, [
      'Otherwise the next apply brings them back.',
      ...(survivors.length > 0 ? [reattach] : []),
    ]),
  ]);
}
