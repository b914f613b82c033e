import { kubectl } from '../../inventory/kubectl';
import { describeProducer } from '../../inventory/names';
import { producerKey, type Producer, type ProducerObject } from '../../inventory/producers';
import type { Inventory, Resource } from '../../inventory/types';
import { canBeSuspended, switchOf, WHY_NOT_SUSPENDABLE } from '../../operators/suspension';

// Flux takes back whatever any other kubectl field manager adds to an object that it applies.
const FIELD_MANAGER = 'flux-client-side-apply';

export interface Suspension {
  /** Why some producer cannot be suspended. */
  obstacles: string[];
  producers: Producer[];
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

/** Whatever writes these resources, and whatever writes that, since it could undo the suspension. */
export function suspensionOf(resources: Resource[], inventory: Inventory): Suspension {
  const objects = new Map(inventory.producerObjects.map((object) => [producerKey(object.producer), object]));
  const seen = new Set<string>();
  const outermostFirst: Producer[] = [];
  function visit(producer: Producer): void {
    const key = producerKey(producer);
    // Helm acts only when someone runs it.
    if (producer.tool === 'helm' || seen.has(key)) return;
    seen.add(key);
    objects.get(key)?.producers.forEach(visit);
    outermostFirst.push(producer);
  }
  resources.flatMap(({ producers }) => producers).forEach(visit);

  const found = outermostFirst.flatMap((producer) => objects.get(producerKey(producer)) ?? []);
  return {
    obstacles: outermostFirst.flatMap((producer) => obstacleOf(producer, objects.get(producerKey(producer)))),
    producers: outermostFirst,
    suspend: found.flatMap((object) => switchCommand(object, true, inventory)),
    // What someone had suspended before stays so.
    resume: found
      .filter(({ isSuspended }) => !isSuspended)
      .reverse()
      .flatMap((object) => switchCommand(object, false, inventory)),
  };
}
