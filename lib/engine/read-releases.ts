import type { UpgradeOptions, Releases } from '../model/options';
import { UserError } from '../model/util/user-error';
import type { Checkers, OperatorChecks } from './operator';
import { readListedTarget, readRelease, readTarget } from './upgrade';

type Flag = 'from' | 'target';

function operatorNamedIn(text: string, operators: Checkers): OperatorChecks {
  if (!text.includes('@')) return operators[0];
  const operator = operators.find(({ name }) => text.startsWith(`${name}@`));
  if (operator) return operator;
  const prefixes = operators.map(({ name }) => `${name}@`).join(' or ');
  throw new UserError(
    `${JSON.stringify(text)} is not a release of a known operator; begin it with ${prefixes}`,
  );
}

/** Reads `--from` and `--target`, each of which repeats once for each operator. */
export function readReleases(flags: Partial<Record<Flag, string[]>>, operators: Checkers): UpgradeOptions {
  const [main, ...others] = operators;
  function one(flag: Flag, operator: OperatorChecks): string | undefined {
    // Only the main operator's newer releases can be fetched.
    const read = flag === 'from' ? readRelease : operator === main ? readTarget : readListedTarget;
    const texts = flags[flag]?.filter((text) => operatorNamedIn(text, operators) === operator);
    const [release, ...more] = new Set(texts?.map((text) => read(text, operator.catalogue)));
    if (more.length > 0) throw new UserError(`--${flag} names more than one release of ${operator.title}`);
    return release;
  }
  const both = (operator: OperatorChecks): Releases => ({
    from: one('from', operator),
    target: one('target', operator),
  });
  return {
    ...both(main),
    others: Object.fromEntries(others.map((operator) => [operator.name, both(operator)])),
  };
}
