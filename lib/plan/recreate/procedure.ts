import { describeProducer, displayName } from '../../inventory/names';
import type { Resource } from '../../inventory/types';
import type { ReportReach } from '../../report/types';
import { count } from '../../shared/words';
import { createStep, toStepResource, type Scheduled } from '../step';
import type { Leg, Step } from '../types';
import {
  annotateCommand,
  exportsOf,
  reapplyCommand,
  restoreCommand,
  restoreExportsCommand,
  saveCommand,
  showCommand,
} from './commands';
import { chain, type Family } from './family';
import { guardedDelete } from './guarded-delete';
import { newFormOf, type NewForm } from './new-form';
import type { Suspension } from './suspend';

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

function stepsToDelete(deletion: Deletion, newForms: NewForm[], advice: string): Step[] {
  const { cause, reach, family } = deletion;
  const subject = subjectOf(deletion);
  const secrets = newForms.flatMap(({ createSecret }) => createSecret ?? []);
  const hasExports = exportsOf(family).length > 0;
  return [
    ...suspendSteps(deletion),
    createStep('save', `Save ${subject}`, {
      details: [
        cause,
        `Keep this plan, and run its commands from one folder. ${family.folder} will hold secret values: remove it when all is well. Until the end, run no helm upgrade or pipeline that writes these objects.`,
      ],
      reach,
      resources: family.members.map(({ resource }) => toStepResource(resource)),
      commands: [saveCommand(family)],
    }),
    ...(newForms.length > 0
      ? [
          createStep('create-secret', `Prepare the new form of ${displayName(deletion.root)}`, {
            details: newForms.flatMap(({ instruction }) => instruction ?? []),
            commands: secrets.map(({ command }) => command),
          }),
        ]
      : []),
    createStep('annotate', `Put the policy skip on ${subject}`, {
      details: ['A child does not inherit the policy, so each gets its own.'],
      commands: [annotateCommand(family)],
    }),
    createStep('delete', `Delete ${subject} from the cluster, not from Azure`, {
      details: [
        'The command reads the namespace again, and deletes nothing unless all that the deletion reaches is skip. Do not upgrade until it has succeeded.',
        `If it stops at an object that is newer than this plan, ${advice} A newer one that is skip already goes too, and is saved in ${family.folder}/unplanned.yaml for you to apply again.`,
        ...(hasExports
          ? [
              'The exported Secrets and ConfigMaps go too: until they are back, a pod that needs one cannot start.',
            ]
          : []),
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

function resumeSteps({ suspension: { resume } }: Deletion, precondition: string): Step[] {
  return resume.length > 0
    ? [
        createStep('resume', 'Resume what was suspended', {
          details: [precondition],
          commands: [chain(resume)],
        }),
      ]
    : [];
}

function inPhases(leg: Leg, phases: Partial<Record<Scheduled['phase'], Step[]>>): Scheduled[] {
  return Object.entries(phases).flatMap(([phase, steps]) =>
    steps.map((step) => ({ leg, phase: phase as Scheduled['phase'], step })),
  );
}

/** For a field that the next release cannot read in its stored form. */
export function scheduleRecreation(deletion: Deletion): Scheduled[] {
  const { leg, family } = deletion;
  const newForms = new Map(
    family.members.map((member) => [
      member,
      member.breaks.map((rejection) => newFormOf(rejection, member, family)),
    ]),
  );
  const subject = subjectOf(deletion);
  return inPhases(leg, {
    'just-before': stepsToDelete(
      deletion,
      [...newForms.values()].flat(),
      "run this hop's step that restores the policies, and only then plan again: a new plan would take skip for their own.",
    ),
    after: [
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
    ],
    last: resumeSteps(deletion, 'First give the fields their new form where the manifests are kept.'),
  });
}

/** For a kind that the next release drops: its objects leave the cluster for good, and stay in Azure. */
export function scheduleDetachment(deletion: Deletion): Scheduled[] {
  const { leg, family } = deletion;
  const exportSteps = [
    createStep('restore', `Put back the exports of ${subjectOf(deletion)}`, {
      details: ['No operator will write them again.'],
      commands: [restoreExportsCommand(family)],
    }),
  ];
  return inPhases(leg, {
    'just-before': [
      ...stepsToDelete(deletion, [], 'plan again.'),
      ...(exportsOf(family).length > 0 ? exportSteps : []),
    ],
    last: resumeSteps(deletion, 'First take the detached resources out of the manifests.'),
  });
}
