import { kubectl } from '../../../../model/kubectl';
import { describeProducer } from '../../../../model/names';
import { producerKey, type Producer, type ProducerObject } from '../../../../model/producers';
import type { Inventory, Resource } from '../../../../model/inventory';
import { canBeSuspended, switchOf, WHY_NOT_SUSPENDABLE } from '../../suspension';

// Flux takes back whatever any other kubectl field manager adds to an object that it applies.
const FIELD_MANAGER = 'flux-client-side-apply';

export interface Suspension {
  /** Why some producer cannot be suspended. */
  obstacles: string[];
  producers: Producer[];
  suspendedAlready: Producer[];
  suspend: string[];
  resume: string[];
}

function obstacleOf(producer: Producer, object: ProducerObject | undefined): string[] {
  const name = describeProducer(producer);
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
    switchOf(producer) !== undefined || object.producers.some(({ tool }) => tool === 'capz');
  return leadsToCluster ? [] : [`${name} could undo an annotation, and names no Cluster to pause`];
}

function switchCommand(
  { producer, plural, namespace }: ProducerObject,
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

type Objects = Map<string, ProducerObject>;

/** The producers and, as far as `follows` says, theirs in turn. The outermost come first. */
function withOuter(
  start: Producer[],
  objects: Objects,
  follows: (inner: ProducerObject, outer: Producer) => boolean,
): Producer[] {
  const seen = new Set<string>();
  const found: Producer[] = [];
  function visit(producer: Producer): void {
    const key = producerKey(producer);
    // Helm acts only when someone runs it.
    if (producer.tool === 'helm' || seen.has(key)) return;
    seen.add(key);
    const object = objects.get(key);
    object?.producers.filter((outer) => follows(object, outer)).forEach(visit);
    found.push(producer);
  }
  start.forEach(visit);
  return found;
}

/** Flux and Argo CD leave alone a field that their source does not set. */
function couldUndoSuspension({ producer, switchState }: ProducerObject, { tool }: Producer): boolean {
  if (!switchOf(producer)) return tool === 'capz';
  return switchState === 'running' || (tool !== 'flux' && tool !== 'argo-cd');
}

/** Whatever writes these resources, and whatever could undo the suspension of that. */
export function suspensionOf(resources: Resource[], inventory: Inventory): Suspension {
  const objects: Objects = new Map(
    inventory.producerObjects.map((object) => [producerKey(object.producer), object]),
  );
  const producers = withOuter(
    resources.flatMap((resource) => resource.producers),
    objects,
    couldUndoSuspension,
  );
  const ofOperators = inventory.installation?.operators.flatMap((operator) => operator.producers) ?? [];
  const upgraders = new Set(withOuter(ofOperators, objects, () => true).map(producerKey));

  const found = producers.flatMap((producer) => objects.get(producerKey(producer)) ?? []);
  // What someone had suspended before stays so.
  const running = found.filter(({ switchState }) => switchState !== 'suspended');
  return {
    obstacles: producers.flatMap((producer) =>
      upgraders.has(producerKey(producer))
        ? `${describeProducer(producer)} also deploys the operator, so the upgrade could not roll out while it is suspended; give the operator a source of its own`
        : obstacleOf(producer, objects.get(producerKey(producer))),
    ),
    producers,
    suspendedAlready: found.filter((object) => !running.includes(object)).map(({ producer }) => producer),
    suspend: found.flatMap((object) => switchCommand(object, true, inventory)),
    resume: running.reverse().flatMap((object) => switchCommand(object, false, inventory)),
  };
}
