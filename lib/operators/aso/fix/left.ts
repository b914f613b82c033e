import { checkSource } from '../../../engine/check';
import type { Checkers } from '../../../engine/operator';
import type { Inventory } from '../../../model/inventory';
import type { UpgradeOptions } from '../../../model/options';
import type { Resource } from '../../../model/resource';
import { finish } from '../../../model/util/work';
import { describeWindow, whenSentence } from '../../../model/window';
import { newFormLines } from '../plan/new-manifest';
import { changesIn } from '../plan/tickets';

/** A change that still blocks the upgrade once the edits are made. */
export interface Left {
  resource: Resource;
  /** The environment that it was built in. */
  source: string;
  /** What breaks, what to decide, when, and the new form. */
  lines: string[];
}

export function leftIn(inventories: Inventory[], options: UpgradeOptions, operators: Checkers): Left[] {
  return inventories.flatMap((inventory) => {
    const checked = checkSource(inventory, options, operators);
    return finish(changesIn(checked))
      .filter(({ isBlocker }) => isBlocker)
      .map(({ resource, step: { title, details, window = { from: null, before: null } }, form }) => {
        const newForm = form ? newFormLines(resource, form, checked.catalogue) : [];
        const advice = details.join(' ').replace(` ${whenSentence(window)}`, '');
        return {
          resource,
          source: inventory.name,
          lines: [
            title.replace(/\.?$/, '.'),
            `  When: ${describeWindow(window)}.`,
            `  To do: ${advice}`,
            ...(newForm.length > 0 ? ['  New form:', ...newForm.map((line) => `    ${line}`)] : []),
          ],
        };
      });
  });
}
