import type { Inventory, ManagingObject } from '../../../../model/inventory';
import { kubectl } from '../../../../model/kubectl';
import { managedByKey } from '../../../../model/managed-by';
import { describeManagedBy } from '../../../../model/names';
import type { ManagedBy, Resource } from '../../../../model/resource';
import { installationOf } from '../../installation';
import { canBeSuspended, switchOf } from '../../../../model/suspension';

// Flux takes back whatever any other kubectl field manager adds to an object that it applies.
const FIELD_MANAGER = 'flux-client-side-apply';

export interface Suspension {
  /** Why some producer cannot be suspended. */
  obstacles: string[];
  managedBy: ManagedBy[];
  suspendedAlready: ManagedBy[];
  suspend: string[];
  resume: string[];
}

const WHY_NOT_SUSPENDABLE: Partial<Record<ManagedBy['tool'], string>> = {
  kro: "kro's switch differs between its releases, and the older ones have none",
  'template-operator':
    'Template Operator has no switch for one instance, and holds a finalizer on what it renders',
};

function obstacleOf(producer: ManagedBy, object: ManagingObject | undefined): string[] {
  const name = describeManagedBy(producer);
  if (!canBeSuspended(producer)) {
    return [
      `${name} could undo an annotation, and cannot be suspended: ${WHY_NOT_SUSPENDABLE[producer.tool] ?? 'no switch for it is known'}`,
    ];
  }
  if (!object)
    return [
      `${name} could undo an annotation, and cannot be suspended: it was not found in this cluster, or could not be read`,
    ];
  const leadsToCluster =
    switchOf(producer) !== undefined || object.managedBy.some(({ tool }) => tool === 'capz');
  return leadsToCluster ? [] : [`${name} could undo an annotation, and names no Cluster to pause`];
}

function switchCommand(
  { producer, plural, namespace }: ManagingObject,
  isOn: boolean,
  { access }: Inventory,
): string[] {
  const toggle = switchOf(producer);
  if (!toggle) return [];
  const patch = toggle.path.reduceRight<unknown>(
    (inner, key) => ({ [key]: inner }),
    isOn ? toggle.value : null,
  );
  const target = `${plural}.${producer.group}/${producer.name}`;
  return [
    kubectl(
      access,
      namespace,
      'patch',
      target,
      '--field-manager',
      FIELD_MANAGER,
      '--type',
      'merge',
      '-p',
      JSON.stringify(patch),
    ),
  ];
}

type Objects = Map<string, ManagingObject>;

/** The producers and, as far as `follows` says, theirs in turn. The outermost come first. */
function withOuter(
  start: ManagedBy[],
  objects: Objects,
  follows: (inner: ManagingObject, outer: ManagedBy) => boolean,
): ManagedBy[] {
  const seen = new Set<string>();
  const found: ManagedBy[] = [];
  function visit(producer: ManagedBy): void {
    const key = managedByKey(producer);
    // Helm acts only when someone runs it.
    if (producer.tool === 'helm' || seen.has(key)) return;
    seen.add(key);
    const object = objects.get(key);
    object?.managedBy.filter((outer) => follows(object, outer)).forEach(visit);
    found.push(producer);
  }
  start.forEach(visit);
  return found;
}

/** Flux and Argo CD leave alone a field that their source does not set. */
function couldUndoSuspension({ producer, switchState }: ManagingObject, { tool }: ManagedBy): boolean {
  if (!switchOf(producer)) return tool === 'capz';
  return switchState === 'running' || (tool !== 'flux' && tool !== 'argo-cd');
}

/** Whatever writes these resources, and whatever could undo the suspension of that. */
export function suspensionOf(resources: Resource[], inventory: Inventory): Suspension {
  const objects: Objects = new Map(
    inventory.managingObjects.map((object) => [managedByKey(object.producer), object]),
  );
  const managedBy = withOuter(
    resources.flatMap((resource) => resource.managedBy),
    objects,
    couldUndoSuspension,
  );
  const ofOperators = installationOf(inventory)?.operators.flatMap((operator) => operator.managedBy) ?? [];
  const upgraders = new Set(withOuter(ofOperators, objects, () => true).map(managedByKey));

  const found = managedBy.flatMap((producer) => objects.get(managedByKey(producer)) ?? []);
  // What someone had suspended before stays so.
  const running = found.filter(({ switchState }) => switchState !== 'suspended');
  return {
    obstacles: managedBy.flatMap((producer) =>
      upgraders.has(managedByKey(producer))
        ? `${describeManagedBy(producer)} also deploys the operator, so the upgrade could not roll out while it is suspended; give the operator a source of its own`
        : obstacleOf(producer, objects.get(managedByKey(producer))),
    ),
    managedBy,
    suspendedAlready: found.filter((object) => !running.includes(object)).map(({ producer }) => producer),
    suspend: found.flatMap((object) => switchCommand(object, true, inventory)),
    resume: running.reverse().flatMap((object) => switchCommand(object, false, inventory)),
  };
}
