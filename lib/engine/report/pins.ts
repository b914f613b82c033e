import type { Gap, Pin } from '../../model/inventory';
import { pinsOf } from '../../model/operators';
import { isAfter } from '../../model/release';
import type { OperatorContext } from '../operator';

const PINNED_BY: Record<Pin['from'], string> = { chart: 'chart', image: 'image', url: 'release URL' };

function describePlace({ from, file, line }: Pin): string {
  return `the ${PINNED_BY[from]} at ${file}:${line}`;
}

/** `v2.7.0 on the chart at aso.yaml:9`. */
export function describePin(pin: Pin): string {
  return `${pin.release} on ${describePlace(pin)}`;
}

/** What speaks against the installed release. */
export function pinCoverage(context: OperatorContext): { notices: string[]; gaps: Gap[] } {
  const { inventory, operator, catalogue, installed, target, asked } = context;
  const pins = pinsOf(inventory, operator.name);
  const [oldest, newest] = [pins[0], pins.at(-1)];
  if (!oldest || !newest || pins.every(({ release }) => release === installed))
    return { notices: [], gaps: [] };
  const places = pins.map((pin) => `${pin.release} by ${describePlace(pin)}`).join(', and to ');
  const pinned = `${catalogue.title} is pinned to ${places}.`;
  if (asked.from) return { notices: [`${pinned} --from ${installed} counts instead.`], gaps: [] };
  const mayBeDowngrade = isAfter(newest.release, target) && !isAfter(oldest.release, target);
  const message = `It is below ${describePin(newest)}, and a downgrade cannot be checked. Name the release that runs with --from.`;
  return {
    notices: [`${pinned} The oldest counts, since it has the most ahead of it; --from names another.`],
    gaps: mayBeDowngrade ? [{ reason: 'downgrade', subject: target, message }] : [],
  };
}
