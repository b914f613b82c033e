import type { Inventory } from '../../../model/inventory';
import { stableId } from '../../../model/stable-id';

const MAX_LENGTH = 40;
const ID_LENGTH = 6;

/** `aso-backup-prod-v2.10.0`. It needs no quotes, and two clusters never share one. */
export function fileName(prefix: string, { name }: Inventory, release: string): string {
  const plain = name.replace(/[^\w.-]+/g, '-').slice(-MAX_LENGTH);
  return [prefix, plain, ...(plain === name ? [] : [stableId(name).slice(0, ID_LENGTH)]), release].join('-');
}
