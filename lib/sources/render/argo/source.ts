import path from 'node:path';
import { omit } from 'es-toolkit/object';
import { maskText } from '../../../model/masking/mask-text';
import { maskName } from '../../../model/masking/shapes';
import { asObject, asText } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { isVariable } from '../../../model/util/variables';
import { describeName, distributionOf, nameOf, type Build, type Rendered } from '../build';
import { notePinnedChart } from '../helm/load';
import { kustomizationIn } from '../kustomize/kustomization';
import { textsOf } from '../kustomize/stage';
import { at, orThrow, parseFile, type Located } from '../located';
import type { RemoteChart } from '../remote/remotes';
import { relativePath, type Repository } from '../repository';
import { readDirectory } from './directory';
import { inlineOverridesOf, renderRelease } from './helm';
import { buildWithOptions } from './kustomize';
import { isZero, overlay } from './overlay';
import { repositoryOf } from './repositories';
import { scalarText } from './scalar';
import { holdsUnknown, noteUnknown } from './unknown';

const TOOLS = ['helm', 'kustomize', 'directory'] as const;
const FIXED_KEYS = ['repoURL', 'targetRevision', 'path', 'chart'];

/** A Helm repository without a scheme is a registry. Under `oci://`, the URL may end in the chart's name. */
function remoteChartOf({ value }: Located): RemoteChart | null {
  const { repoURL, chart, targetRevision, helm } = asObject(value);
  const [url, version] = [String(repoURL), scalarText(targetRevision) || undefined];
  if (chart) return { url: url.includes('://') ? url : `oci://${url}`, name: scalarText(chart), version };
  const [, registry, name] = /^(oci:\/\/.+)\/([^/]+)\/?$/.exec(url) ?? [];
  return registry && name && helm ? { url: registry, name, version } : null;
}

/** The operator's own chart needs no reading, be it in its Helm repository or in its Git repository. */
function isOperatorChart(source: Located, build: Build): boolean {
  const { repoURL, targetRevision, chart, path: folder } = asObject(source.value);
  const [name, version] = [path.posix.basename(String(chart ?? folder)), String(targetRevision)];
  const url = String(repoURL);
  // A folder of the user's own may have its name, and the revision then names no release.
  const own = distributionOf(build)?.ofChart(url, name, version);
  if (!own || !(chart || own.isUpstream)) return false;
  const images = inlineOverridesOf(source).map((values) => at(values, 'image'));
  return notePinnedChart({ url, name, version }, at(source, 'targetRevision'), images, build);
}

function withOverrides(
  source: Located,
  application: Rendered,
  folder: string,
  repository: Repository,
  build: Build,
): Located {
  const names = ['.argocd-source.yaml', `.argocd-source-${nameOf(application).name}.yaml`];
  const files = names
    .flatMap((name) => repository.find(folder, name) ?? [])
    .map(({ real }) => repository.read(real));
  for (const file of files) build.files.add(file);
  return files
    .flatMap((file) => orThrow(parseFile(file)))
    .reduce((all, own) => overlay(all, { ...own, value: omit(asObject(own.value), FIXED_KEYS) }), source);
}

function toolOf(source: Located, folder: string, repository: Repository): (typeof TOOLS)[number] {
  const [named, second] = TOOLS.filter((tool) => !isZero(at(source, tool).value));
  if (second) throw new UserError(`A source has both ${named} and ${second}, which Argo CD refuses`);
  if (named) return named;
  if (kustomizationIn(folder, repository)) return 'kustomize';
  return repository.find(folder, 'Chart.yaml') ? 'helm' : 'directory';
}

function notePlugin(source: Located, what: string, build: Build): null {
  build.unread.push({
    address: `Argo CD plugin ${maskName(asText(at(source, 'plugin', 'name').value) ?? 'without a name')}`,
    what,
    advice: 'No plugin is run. Check what it gives: argocd app manifests APP | aso-ready check -',
  });
  return null;
}

/** With the sources that its value files are in. */
function dependsOnUnknown(source: Located, application: Rendered): boolean {
  const files = textsOf(at(source, 'helm', 'valueFiles').value);
  const referenced = [at(application, 'spec', 'sources').value]
    .flat()
    .filter((own) => files.some((name) => name.startsWith(`$${scalarText(asObject(own).ref)}/`)));
  return holdsUnknown([source.value, referenced]);
}

/** What one source of an Application deploys. Null where it was not read. */
export async function renderSource(
  written: Located,
  application: Rendered,
  build: Build,
): Promise<Rendered[] | null> {
  const { repoURL, targetRevision, path: entry, plugin, ref, chart } = asObject(written.value);
  const what = `what ${describeName(nameOf(application))} deploys`;
  if (ref && !entry && !chart) return [];
  if (dependsOnUnknown(written, application))
    return isOperatorChart(written, build)
      ? null
      : noteUnknown(application.managedBy[0] ?? nameOf(application), build);
  // Without a URL it is only a patch.
  if (!repoURL) return null;
  if (plugin) return notePlugin(written, what, build);
  const remote = remoteChartOf(written);
  if (remote) return renderRelease(written, application, remote, build);
  if (isOperatorChart(written, build)) return null;

  const inside = path.posix.join('.', asText(entry) ?? '.');
  const isIn = (own: Repository): boolean => /^[^.]/.test(inside) && own.find(own.root, inside) !== undefined;
  const wanted = { url: scalarText(repoURL), revision: scalarText(targetRevision), what, isIn };
  const repository = await repositoryOf(wanted, build);
  if (!repository) return null;
  if (isVariable(inside))
    throw new UserError(`Its path ${maskText(inside)} holds a variable that is not known`);
  const { real: folder, isFolder } = repository.resolve(repository.root, relativePath(inside));
  if (build.isExcluded(folder)) return null;
  if (!isFolder) throw new UserError(`${repository.nameOf(folder)} is a file, where a folder belongs`);

  const source = withOverrides(written, application, folder, repository, build);
  if (at(source, 'plugin').value) return notePlugin(source, what, build);
  const tool = toolOf(source, folder, repository);
  if (tool === 'helm') return renderRelease(source, application, { folder, repository }, build);
  if (tool === 'kustomize') return buildWithOptions(source, application, { folder, repository }, build);
  return readDirectory(source, folder, repository, build);
}
