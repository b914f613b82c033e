import type { AddedReleaseFile } from '../catalogue/format';
import { aso } from '../operators/aso';
import type { AllOperators } from '../operators/operator';
import { templateOperator } from '../operators/template';

/** The list of operators. Adding one takes its folder and an entry here. */
export function loadOperators(added: AddedReleaseFile[] = []): AllOperators {
  const main = aso(added);
  return [main, templateOperator(main.catalogue)];
}
