import { Option, type Command } from 'commander';
import { NAMESPACE_NAME } from '../engine/report/filter';
import type { Inventory } from '../model/inventory';
import type { UpgradeOptions } from '../model/options';
import { UserError } from '../model/util/user-error';
import { DEMO_SOURCE, readDemo } from '../operators/demo';
import { withDemoTeams } from '../operators/demo/team-labels';
import type { AllOperators } from '../operators/operator';
import { openSources, readSources, type SourceRequest } from '../sources';
import type { Source } from '../sources/source';
import { withTeamLabel } from '../sources/team-label';
import { collect, dataFolderOption, wholeNumber, type CatalogueOptions } from './flags';
import type { Io } from './io';
import {
  manifestsRequestOf,
  refuseManifestOptions,
  withManifestOptions,
  type ManifestOptions,
} from './manifest-options';
import { refuseOtherLabel } from './team-options';

export interface SourceOptions extends CatalogueOptions, ManifestOptions {
  demo?: boolean;
  snapshot?: string;
  kubeconfig?: string;
  context?: string[];
  allContexts?: boolean;
  namespace?: string[];
  teamLabel?: string;
}

const MAX_TIMEOUT_SECONDS = 86_400;

export function withClusterOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig to use (default: as kubectl finds it)')
    .option('--context <name>', 'a kube context; repeat for several (default: the current one)', collect)
    .option('--all-contexts', 'every context of the kubeconfig')
    .option('-n, --namespace <name>', 'a namespace; repeat for several (default: all)', collect);
}

export function withSourceOptions(command: Command): Command {
  return withClusterOptions(withManifestOptions(command))
    .option('--snapshot <file>', 'a file from aso-ready snapshot instead of a cluster')
    .option('--demo', 'an invented cluster instead of a real one')
    .addOption(dataFolderOption());
}

/** For the commands that read a source once. */
export function timeoutOption(): Option {
  return new Option(
    '--timeout <seconds>',
    'give up on a cluster or a build after this long (default: 300 for each of several clusters, 60 for a build)',
  ).argParser(wholeNumber(1, MAX_TIMEOUT_SECONDS));
}

/** How many kinds of source are named. Without any, it is the current kube context. */
export function sourcesNamed(paths: string[], options: SourceOptions): number {
  const { demo, snapshot, kubeconfig, context, allContexts, namespace } = options;
  const cluster = kubeconfig ?? context ?? allContexts ?? namespace;
  return [paths[0], demo, snapshot, cluster].filter((value) => value !== undefined).length;
}

export function namespacesOf({ namespace }: SourceOptions): string[] | null {
  const invalid = namespace?.find((name) => !NAMESPACE_NAME.test(name));
  if (invalid !== undefined)
    throw new UserError(`${JSON.stringify(invalid)} is not a namespace name; repeat -n for several`);
  return namespace ? [...new Set(namespace)] : null;
}

function sourceRequestOf(
  paths: string[],
  options: SourceOptions,
  io: Io,
  upgrade: UpgradeOptions,
): SourceRequest | 'demo' {
  const { demo, snapshot, kubeconfig, context, allContexts } = options;
  if (sourcesNamed(paths, options) > 1) {
    throw new UserError(
      'Choose one source: manifest paths, --snapshot, --demo, or a cluster (--kubeconfig, --context, -n)',
    );
  }
  if (paths.length === 0) refuseManifestOptions(options);
  if (demo) return 'demo';
  // An unset shell variable must not turn into the current folder or the current cluster.
  if ([...paths, snapshot, kubeconfig, ...(context ?? [])].includes(''))
    throw new UserError('A path or a context is empty');
  if (snapshot !== undefined) return { type: 'snapshot', file: snapshot, standardInput: io.stdin };
  if (paths.length > 0) return { type: 'manifests', ...manifestsRequestOf(paths, options, io, upgrade) };

  if (allContexts && context) throw new UserError('Give --context or --all-contexts, not both');
  return {
    type: 'cluster',
    kubeconfig,
    contexts: allContexts ? 'all' : (context ?? []),
    timeoutSeconds: options.timeout,
    namespaces: namespacesOf(options),
  };
}

export async function openChosen(
  paths: string[],
  options: SourceOptions,
  io: Io,
  operators: AllOperators,
  upgrade: UpgradeOptions = {},
): Promise<Source[]> {
  const request = sourceRequestOf(paths, options, io, upgrade);
  const { teamLabel } = options;
  if (request !== 'demo') {
    const sources = await openSources(request, withTeamLabel(operators, teamLabel));
    if (request.type === 'snapshot') refuseOtherLabel(await readSources(sources), teamLabel);
    return sources;
  }
  const read = (): Promise<Inventory[]> =>
    Promise.resolve([withDemoTeams(readDemo(operators[0].catalogue), teamLabel)]);
  return [{ name: DEMO_SOURCE, type: 'demo', isFixed: true, read }];
}
