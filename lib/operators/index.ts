import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../inventory/types';
import type { Choice } from '../report/choice';
import { aso } from './aso';
import type { Operator, Upgrades } from './operator';
import { templateOperator } from './template-operator';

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
