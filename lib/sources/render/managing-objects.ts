import { splitApiVersion } from '../../model/group-kind';
import type { ManagingObject } from '../../model/inventory';
import { managedByHost, maskManagedBy } from '../../model/managed-by';
import { syncStateOf } from '../../model/suspension';
import { nameOf, type Rendered } from './build';
import { deployerOf } from './deployers';

/** The objects of Flux and Argo CD, with whether they apply a commit by themselves. */
export function managingObjectsIn(objects: Rendered[]): ManagingObject[] {
  return objects
    .filter(({ value }) => deployerOf(value))
    .map((object) => {
      const { group } = splitApiVersion(String(object.value.apiVersion));
      const producer = maskManagedBy(managedByHost({ group, ...nameOf(object) }));
      return {
        producer,
        plural: `${producer.kind.toLowerCase()}s`,
        namespace: producer.namespace ?? '',
        ...syncStateOf(producer, object.value),
        managedBy: object.managedBy,
      };
    });
}
