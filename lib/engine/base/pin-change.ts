import type { Tree } from '../../model/base';
import type { Inventory, Pin } from '../../model/inventory';
import { pinsOf } from '../../model/operators';

export interface PinChange {
  from: Pin;
  /** Null where the source no longer pins a release. */
  to: Pin | null;
}

/** Of several pins, it is from the oldest to the newest that was not there before. */
function changeOf(olds: Pin[], news: Pin[]): PinChange | null {
  const [from] = olds;
  const to = news.findLast(({ release }) => !olds.some((old) => old.release === release)) ?? news[0] ?? null;
  return from && from.release !== to?.release ? { from, to } : null;
}

/** The pins that are known to be for some resources. */
function attachedIn({ inventories }: Tree): Pin[] {
  return inventories.flatMap(({ pins = [], resources }) => (resources.length > 0 ? pins : []));
}

/** In a folder that only installs the operator, and that may do so for any source without a pin. */
function looseChange(base: Tree, head: Tree, operator: string): PinChange | null {
  const isAt = (pin: Pin, other: Pin): boolean => pin.file === other.file && pin.release === other.release;
  const attached = attachedIn(head);
  const to = pinsOf(head, operator).findLast(
    (pin) => ![...attached, ...base.pins].some((other) => isAt(pin, other)),
  );
  const [from] = pinsOf(base, operator).filter((pin) => !head.pins.some((other) => isAt(pin, other)));
  return from && to && from.release !== to.release ? { from, to } : null;
}

export function pinChangeOf(
  former: Inventory | undefined,
  current: Inventory,
  [base, head]: [Tree, Tree],
  operator: string,
): PinChange | null {
  const [olds, news] = [pinsOf(former ?? {}, operator), pinsOf(current, operator)];
  const own = changeOf(olds, news);
  if (news.length === 0) return looseChange(base, head, operator) ?? own;
  if (olds.length > 0 || !former) return own;
  // Its pin is another folder's, and at the base such folders disagreed.
  const loose = base.pins.filter((pin) => !attachedIn(base).some(({ file }) => file === pin.file));
  return changeOf(pinsOf({ pins: loose }, operator), news);
}
