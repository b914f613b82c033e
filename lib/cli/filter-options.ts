import { InvalidArgumentError, type Command } from 'commander';
import { ownerNamesOf, type Filter } from '../engine/report/filter';
import { SEVERITIES, type Severity } from '../model/finding';
import type { Report } from '../model/report';
import { didYouMean, nearestName } from '../model/util/nearest';
import { UserError } from '../model/util/user-error';
import { collect } from './flags';
import { namespacesOf, type SourceOptions } from './source-options';

export interface FilterOptions {
  severity?: Severity[];
  rule?: string[];
  owner?: string[];
}

function collectSeverity(text: string, earlier: Severity[] = []): Severity[] {
  const severity = SEVERITIES.find((known) => known === text);
  if (!severity)
    throw new InvalidArgumentError(`Use one of ${SEVERITIES.join(', ')}; repeat the flag for several.`);
  return [...earlier, severity];
}

export function withFilterOptions(command: Command): Command {
  return command
    .option('--severity <name>', 'show only blocker, warning or info; repeat for several', collectSeverity)
    .option('--rule <id>', "show only this rule's findings; repeat for several", collect)
    .option(
      '--owner <name>',
      'show only what this chart, release, Kustomization, Application or spec.owner has; repeat for several',
      collect,
    );
}

/** A cluster is asked for those namespaces alone. Any other source is read whole, and narrowed afterwards. */
export function splitNamespaces<Options extends SourceOptions>(
  paths: string[],
  options: Options,
): { reading: Options; namespaces?: string[] } {
  const isCluster = paths.length === 0 && !options.demo && options.snapshot === undefined;
  if (isCluster) return { reading: options };
  return { reading: { ...options, namespace: undefined }, namespaces: namespacesOf(options) ?? undefined };
}

function refuseUnknown(
  given: string[] | undefined,
  known: () => string[],
  words: (name: string) => string,
): void {
  if (!given) return;
  const names = new Set(known());
  const unknown = given.find((name) => !names.has(name));
  if (unknown !== undefined)
    throw new UserError(`${words(JSON.stringify(unknown))}.${didYouMean(nearestName(unknown, names))}`);
}

/** A misspelt name would hide everything. */
export function filterOf(
  { severity, rule, owner }: FilterOptions,
  report: Report,
  rules: { id: string }[],
): Filter {
  refuseUnknown(
    rule,
    () => rules.map(({ id }) => id),
    (name) => `There is no rule ${name}`,
  );
  refuseUnknown(
    owner,
    () => report.resources.flatMap(ownerNamesOf),
    (name) => `No resource that was read is managed or owned by ${name}`,
  );
  return { severities: severity, rules: rule, owners: owner };
}
