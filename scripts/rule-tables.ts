import { format, resolveConfig } from 'prettier';
import { ENGINE_RULES } from '../lib/engine/all-rules';
import type { Checkers, Rule } from '../lib/engine/operator';
import { compareText } from '../lib/model/util/collections';

export const RULES_MANUAL = 'docs/rules.md';

function tableOf(rules: Rule[]): string {
  const rows = rules
    .toSorted((left, right) => compareText(left.id, right.id))
    .map(({ id, description, severities }) => `| \`${id}\` | ${description} | ${severities.join(' or ')} |`);
  return ['| Rule | Reports | Severity |', '|-|-|-|', ...rows].join('\n');
}

/** The manual, with its tables of rules made anew. */
export async function withRuleTables(manual: string, operators: Checkers): Promise<string> {
  const sections = [{ ...ENGINE_RULES, title: 'Every operator' }, ...operators].flatMap(
    ({ title, resourceRules, sourceRules }) => [
      ...(resourceRules.length > 0 ? [`## ${title}: on a resource`, tableOf(resourceRules)] : []),
      ...(sourceRules.length > 0
        ? [`## ${title}: on a cluster or files as a whole`, tableOf(sourceRules)]
        : []),
    ],
  );
  const text = manual.replace(
    /(?<=<!-- npm run rules -->).*(?=<!-- end -->)/s,
    () => `\n\n${sections.join('\n\n')}\n\n`,
  );
  return format(text, { ...(await resolveConfig(RULES_MANUAL)), filepath: RULES_MANUAL });
}
