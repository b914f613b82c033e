import type { Catalogue } from '../catalogue/catalogue';
import { parseRelease } from '../model/release';
import type { Choice } from '../model/options';
import { groupBy } from '../model/util/collections';
import { UserError } from '../model/util/user-error';
import { MAIN_OPERATOR, OPERATORS, OTHER_OPERATORS } from '../cli/operators';
import { readRelease, readTarget } from './upgrade';
import type { Operator } from '../operators/operator';

type Flag = 'from' | 'target';

function operatorNamedIn(text: string): Operator {
  if (!text.includes('@')) return MAIN_OPERATOR;
  const operator = OPERATORS.find(({ name }) => text.startsWith(`${name}@`));
  if (operator) return operator;
  const prefixes = OPERATORS.map(({ name }) => `${name}@`).join(' or ');
  throw new UserError(
    `${JSON.stringify(text)} is not a release of a known operator; begin it with ${prefixes}`,
  );
}

function releaseIn(text: string, flag: Flag, operator: Operator, catalogue: Catalogue): string {
  if (operator === MAIN_OPERATOR) return flag === 'target' ? readTarget(text, catalogue) : readRelease(text);
  const known = operator.releases(catalogue);
  const release = parseRelease(text.slice(`${operator.name}@`.length));
  if (release && (flag === 'from' || known.includes(release))) return release;
  throw new UserError(
    `${JSON.stringify(text)} is not a known release of ${operator.title}; those are ${known[0]} to ${known.at(-1)}`,
  );
}

/** Reads `--from` and `--target`, each of which repeats once for each operator. */
export function readReleases(flags: Partial<Record<Flag, string[]>>, catalogue: Catalogue): Choice {
  function one(flag: Flag, operator: Operator): string | undefined {
    const texts = groupBy(flags[flag] ?? [], operatorNamedIn).get(operator);
    const [release, ...others] = new Set(texts?.map((text) => releaseIn(text, flag, operator, catalogue)));
    if (others.length > 0) throw new UserError(`--${flag} names more than one release of ${operator.title}`);
    return release;
  }
  const both = (operator: Operator): Choice => ({
    from: one('from', operator),
    target: one('target', operator),
  });
  return {
    ...both(MAIN_OPERATOR),
    others: Object.fromEntries(OTHER_OPERATORS.map((operator) => [operator.name, both(operator)])),
  };
}
