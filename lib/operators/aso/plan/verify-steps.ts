import { join } from 'shlex';
import type { CheckedSource } from '../../../engine/check';
import type { Inventory } from '../../../model/inventory';
import { accessFlags } from '../../../model/kubectl';
import type { Step, UpgradeStep } from '../../../model/plan';
import { deploymentRelease } from '../cluster/version-evidence';
import { installationContextOf, installationOf } from '../installation';
import { refusalsOfNextStep } from '../stored-versions';
import { scheduleCleanups } from './cleanups';
import { fileName } from './file-name';
import { createStep, type Scheduled } from './step';

const WAIT = ['--wait', '15m'];

export const VERIFY = 'After an upgrade, apply nothing and go no further until verify has passed.';
export const VERIFY_ON_CLUSTER =
  'Go on only when `aso-ready verify --target RELEASE --wait 15m` has passed on the cluster.';

function scopeOf({ access, namespaces }: Inventory): string[] {
  return [...accessFlags(access), ...(namespaces ?? []).flatMap((namespace) => ['-n', namespace])];
}

function verifyCommand({ to }: UpgradeStep, inventory: Inventory, ...flags: string[]): string {
  const releases = installationOf(inventory)?.operators.map(deploymentRelease) ?? [];
  // Where no Deployment names its release, the verdict is incomplete until it is told.
  const from = releases.length === 0 || releases.includes(null) ? ['--from', to] : [];
  return join(['aso-ready', 'verify', ...scopeOf(inventory), ...from, '--target', to, ...flags, ...WAIT]);
}

function snapshotFile({ to }: UpgradeStep, inventory: Inventory): string {
  return `${fileName('aso-before', inventory, to)}.json`;
}

function snapshotStep(upgrade: UpgradeStep, inventory: Inventory): Step {
  const file = snapshotFile(upgrade, inventory);
  const snapshot = `${join(['aso-ready', 'snapshot', ...scopeOf(inventory)])} >${file}`;
  // One that is taken again after the upgrade would hide what that did.
  const refusal = `echo 'This snapshot exists already. Move it away to take a new one.' >&2; false`;
  return createStep('snapshot', 'Take an aso-ready snapshot', {
    commands: [`if test -s ${file}; then ${refusal}; else\n  ${snapshot}; fi`],
  });
}

function checksOf(
  upgrade: UpgradeStep,
  scheduled: Scheduled[],
  inventory: Inventory,
  waiversFile: string | undefined,
): Scheduled[] {
  if (!installationOf(inventory))
    return [
      {
        upgrade,
        phase: 'last',
        step: createStep('verify', 'Verify', {
          details: [VERIFY_ON_CLUSTER],
          background: [`Run aso-ready check --target ${upgrade.to} on the manifests too.`],
        }),
      },
    ];
  const waivers = waiversFile === undefined ? [] : ['--waivers', waiversFile];
  const wait = createStep('wait', 'Wait for the rollout', {
    details: [VERIFY],
    commands: [verifyCommand(upgrade, inventory, ...waivers, '--rollout-only')],
  });
  const verify = createStep('verify', 'Verify', {
    details: [VERIFY],
    background: [
      'It waits for the rollout and the resources, and fails on whatever is gone or worse than in the snapshot.',
    ],
    commands: [verifyCommand(upgrade, inventory, ...waivers, '--before', snapshotFile(upgrade, inventory))],
  });
  const hasMore = scheduled.some(
    (entry) => entry.upgrade === upgrade && ['after', 'last'].includes(entry.phase),
  );
  return [
    // After the fixes and deletions, which would count as regressions.
    { upgrade, phase: 'snapshot', step: snapshotStep(upgrade, inventory) },
    ...(hasMore ? [{ upgrade, phase: 'rollout', step: wait } as const] : []),
    { upgrade, phase: 'last', step: verify },
  ];
}

/** What the release after the target needs cleared. */
function cleanupsBeyond(last: UpgradeStep | undefined, checked: CheckedSource): Scheduled[] {
  const context = installationContextOf(checked);
  if (!last || !context) return [];
  const { next, refusals } = refusalsOfNextStep(context);
  if (!next || !refusals.some(({ isConfirmed }) => isConfirmed)) return [];
  return scheduleCleanups({ ...context, target: next }, [{ from: last.to, to: next }], checked)
    .filter(({ upgrade }) => upgrade !== null)
    .map(({ step }) => ({ upgrade: last, phase: 'after', step }));
}

/** `verify` passes only once the stored versions allow the next release, so clearing them ends the step before that. */
export function withVerification(
  scheduled: Scheduled[],
  upgrades: UpgradeStep[],
  checked: CheckedSource,
  waiversFile: string | undefined,
): Scheduled[] {
  const all = [
    ...scheduled.map((entry): Scheduled => {
      const isCleanup = entry.step.action === 'clean-crds' && entry.phase === 'before' && entry.upgrade;
      const previous = isCleanup && upgrades.find(({ to }) => to === entry.upgrade?.from);
      return previous ? { ...entry, upgrade: previous, phase: 'after' } : entry;
    }),
    ...cleanupsBeyond(upgrades.at(-1), checked),
  ];
  return [...all, ...upgrades.flatMap((upgrade) => checksOf(upgrade, all, checked.inventory, waiversFile))];
}
