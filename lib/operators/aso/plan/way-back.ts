import { join } from 'shlex';
import { valueAtRelease } from '../../../catalogue/kind';
import type { CheckedSource } from '../../../engine/check';
import { SHORT_HELM_CAUTION } from '../../../engine/rules/support/helm';
import { kindKey } from '../../../model/group-kind';
import type { Inventory } from '../../../model/inventory';
import { accessFlags, kubectl } from '../../../model/kubectl';
import { managedByKey } from '../../../model/managed-by';
import { describeManagedBy } from '../../../model/names';
import { canRollBack, type PlannedUpgrade, type Step, type UpgradeStep } from '../../../model/plan';
import { covers } from '../../../model/release';
import { remember, uniqueBy } from '../../../model/util/collections';
import { listSome } from '../../../model/util/words';
import { describeAnyOf } from '../../../model/window';
import { installationOf } from '../installation';
import { OPERATOR_NAME } from '../keys';
import { fileName } from './file-name';
import { helmReinstall } from './operator-steps';
import { chain } from './recreate/shell';
import { createStep, type Scheduled } from './step';

const SCRIPT = 'aso-backup.sh';
export const BACKUP = 'Keep each backup, privately: it can hold secrets.';
const REVERT = `First revert any manifest that needs the newer release. ${SHORT_HELM_CAUTION} Do not remove a manifest: pruning its object deletes the Azure resource.`;
const NAMES_SHOWN = 10;
/** The shell stops if it is not set. */
const FOLDER = '"${BACKUP:?}"';

/** A CRD without objects counts too: its stored versions alone keep the older CRD out. */
const kindsIn = remember((inventory: Inventory) =>
  uniqueBy([...inventory.resources, ...(installationOf(inventory)?.crds ?? [])], kindKey),
);

/** Once a release has stored an object under a version that the one before lacks, that one cannot read it. */
export function wayBack(
  { from, to }: UpgradeStep,
  { inventory, catalogue }: CheckedSource,
): PlannedUpgrade['wayBack'] {
  if (from === null) return { possible: null, kinds: [] };
  const kinds = kindsIn(inventory)
    .flatMap((each) => catalogue.kind(each) ?? [])
    .filter(({ versions, storage, served }) => {
      const hub = versions.get(valueAtRelease(storage, to) ?? '');
      return hub && covers(served, from) && !covers(hub.served, from) && covers(hub.served, to);
    })
    .map(kindKey)
    .sort();
  const isKnown = catalogue.hasSchemas(from) && catalogue.hasSchemas(to) && inventory.unread.length === 0;
  if (kinds.length === 0 && isKnown) return { possible: true, kinds };
  return {
    possible: kinds.length > 0 ? false : null,
    kinds,
    ...(installationOf(inventory) && { backup: fileName('aso-backup', inventory, from) }),
  };
}

function script(action: string, folder: string, { access }: Inventory): string {
  return `sh ${SCRIPT} ${action} ${folder} ${join(accessFlags(access))}`.trim();
}

export function scheduleBackups(upgrades: UpgradeStep[], checked: CheckedSource): Scheduled[] {
  return upgrades
    .flatMap((upgrade) => {
      const { backup } = wayBack(upgrade, checked);
      return backup ? [{ upgrade, backup }] : [];
    })
    .map(({ upgrade, backup }) => ({
      upgrade,
      phase: 'backup',
      step: createStep('backup', 'Back up', {
        details: [BACKUP],
        background: [
          'The script reads all namespaces with your kubectl, and saves each ASO object at its own API version: a plain kubectl get drops fields. It saves no Secret.',
        ],
        commands: [chain([`aso-ready backup-script >${SCRIPT}`, script('save', backup, checked.inventory)])],
      }),
    }));
}

function stopStep(inventory: Inventory): Step {
  const operators = installationOf(inventory)?.operators ?? [];
  const own = inventory.resources.filter(({ operator }) => operator === OPERATOR_NAME);
  const writers = uniqueBy(
    [...operators, ...own].flatMap(({ managedBy }) => managedBy.filter(({ tool }) => tool !== 'helm')),
    managedByKey,
  ).map(describeManagedBy);
  const scale = operators.map(({ namespace, name }) =>
    kubectl(inventory.access, namespace, 'scale', 'deployment', name, '--replicas=0'),
  );
  return createStep('suspend', 'Stop ASO, and all that writes its objects', {
    details: [
      'Set BACKUP to the folder saved just before the failed upgrade. Never delete a CRD or an object yourself, and do not uninstall ASO.',
      writers.length > 0
        ? `First suspend these, and whatever manages them: ${listSome(writers, NAMES_SHOWN)}. Flux has spec.suspend, Argo CD the annotation argocd.argoproj.io/skip-reconcile, and a Cluster spec.paused. Scale any other controller to 0.`
        : 'First stop any pipeline that applies ASO or its objects.',
    ],
    commands: scale.length > 0 ? [chain(scale)] : [],
  });
}

function reinstallStep(title: string, details: string[], checked: CheckedSource): Step {
  const commands = helmReinstall(checked);
  const how =
    commands.length > 0
      ? 'Set RELEASE to it. Afterwards wait for its pods.'
      : 'Revert the change of version, resume only what deploys ASO, and wait until its pods are ready.';
  return createStep('reinstall', title, { details: [...details, how], commands });
}

/** For the upgrades after which the earlier release can still read what is stored. */
export function plainRollback(hops: PlannedUpgrade[], checked: CheckedSource): Step[] {
  const releases = hops.filter(canRollBack).map(({ to }) => to);
  // Manifests do not show which CRDs are installed, and any of those could stand in the way.
  if (releases.length === 0 || !installationOf(checked.inventory)) return [];
  const caution = `Upstream does not support downgrades. ${REVERT}`;
  return [
    reinstallStep(
      `To go back from ${describeAnyOf(releases)}, install the release before it again`,
      [caution],
      checked,
    ),
  ];
}

export function recoverySteps(checked: CheckedSource): Step[] {
  const { inventory } = checked;
  return [
    stopStep(inventory),
    createStep('reset', 'Take every ASO object out of the cluster, not out of Azure', {
      details: ['Exported Secrets and ConfigMaps stay; any other object that an ASO object owns is deleted.'],
      background: [
        "It stops unless the backup is whole and of this cluster, and ASO has no pod. It removes ASO's admission webhooks, makes every object skip without a finalizer, checks that, and only then replaces the CRDs with the saved ones.",
      ],
      commands: [script('reset', FOLDER, inventory)],
    }),
    reinstallStep("Install the backup's release again", [], checked),
    createStep('reapply', 'Restore the objects, as skip', {
      background: [
        'ASO finds their Azure resources without changing them. Exports and other owners are linked again, and ASO is restarted to see that.',
      ],
      commands: [script('restore', FOLDER, inventory)],
    }),
    createStep('restore', 'Give them their policies', {
      details: [
        'From here on, ASO sends the saved specs to Azure. So an object stays skip, and is named, if it is not Ready or was changed after the backup. Run it until it succeeds.',
      ],
      commands: [script('policies', FOLDER, inventory)],
    }),
    createStep('resume', 'Resume what was suspended', {
      details: [`${REVERT} Objects that were newer than the backup come back from their manifests.`],
    }),
  ];
}
