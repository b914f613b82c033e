import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../model/inventory';
import type { Choice } from '../model/options';
import { aso } from '../operators/aso';
import type { Operator, Upgrades } from '../operators/operator';
import { templateOperator } from '../operators/template';

/** The one that a release without a prefix names, and that the plan and `fix` are about. */
export const MAIN_OPERATOR = aso;

export const OTHER_OPERATORS: Operator[] = [templateOperator];

export const OPERATORS = [MAIN_OPERATOR, ...OTHER_OPERATORS];

export function otherOperatorOf(apiVersion: string, catalogue: Catalogue): Operator | undefined {
  const [group = '', version = ''] = apiVersion.split('/');
  return OTHER_OPERATORS.find(({ hasApi }) => hasApi(group, version, catalogue));
}

export function upgradesOf(inventory: Inventory, choice: Choice, catalogue: Catalogue): Upgrades {
  return new Map(
    OPERATORS.flatMap((operator) => {
      const upgrade = operator.upgradeOf(inventory, choice, catalogue);
      return upgrade ? [[operator, upgrade] as const] : [];
    }),
  );
}
