import { join } from 'shlex';
import type { Report } from '../model/report';
import { IN_CLUSTER } from '../sources/cluster/kubeconfig';
import { STANDARD_INPUT } from '../sources/files/find-files';
import { sourcesNamed } from './source-options';
import type { VerdictOptions } from './verdict-command';

/** The arguments with which another command reads what this one did. */
export function sameSource(
  paths: string[],
  options: VerdictOptions,
  { sources }: Report,
): { args: string; takesFix: boolean } {
  const {
    demo,
    snapshot,
    kubeconfig,
    context,
    allContexts,
    namespace,
    exclude,
    values,
    set,
    repo,
    fetch,
    from,
    target,
    kubeVersion,
    waivers,
  } = options;
  const current =
    sourcesNamed(paths, options) === 0
      ? sources.map(({ name }) => name).filter((name) => name !== IN_CLUSTER)
      : undefined;
  const flags = {
    demo,
    snapshot,
    kubeconfig,
    context: context ?? current,
    'all-contexts': allContexts,
    namespace,
    exclude,
    values,
    // Either may hold a password.
    set: set?.map((text) => `${/^[\w.[\]-]+(?==)/.exec(text)?.[0] ?? 'KEY'}=VALUE`),
    repo: repo && 'URL=DIR',
    fetch,
    from,
    target,
    'kube-version': kubeVersion,
    waivers,
  };
  const words = Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []]
      .flat()
      .flatMap((each) => (typeof each === 'string' ? [`--${name}`, each] : each ? [`--${name}`] : [])),
  );
  return { args: join([...paths, ...words]), takesFix: paths.length > 0 && !paths.includes(STANDARD_INPUT) };
}
