import { maskName } from '../../../model/masking/shapes';
import { asObject, asText } from '../../../model/util/json';
import {
  describeName,
  isOwnRepository,
  nameOf,
  repositoryAt,
  type Build,
  type ObjectName,
  type Rendered,
} from '../build';
import type { OciSelectors } from '../remote/remotes';
import type { Repository } from '../repository';

const BOOTSTRAP = 'flux-system';

/** What a field like `sourceRef` names. Its namespace is the holder's unless it gives one. */
export function referenceOf(reference: unknown, holder: Rendered): ObjectName {
  const { kind, name, namespace } = asObject(reference);
  return {
    kind: asText(kind) ?? '',
    namespace: asText(namespace) ?? nameOf(holder).namespace,
    name: asText(name) ?? '',
  };
}

/** Another cluster goes by the name of the Secret or ConfigMap that leads to it. */
export function clusterOf({ value }: Rendered): string | undefined {
  const { secretRef, configMapRef } = asObject(asObject(value.spec).kubeConfig);
  const name = asText(asObject(secretRef ?? configMapRef).name);
  return name ? maskName(name) : undefined;
}

export function isBootstrap({ kind, namespace, name }: ObjectName): boolean {
  return kind === 'GitRepository' && name === BOOTSTRAP && (namespace ?? BOOTSTRAP) === BOOTSTRAP;
}

/** For a source that has no URL to go by. */
export function noteUnknownSource(wanted: ObjectName, what: string, build: Build): null {
  const advice = build.repository
    ? 'Nothing that was read gives its URL. Name the folder that defines it too, such as that of the cluster.'
    : 'Standard input does not say where it is. Name the folder instead: aso-ready check clusters/prod';
  build.unread.push({ address: describeName(wanted), what, advice });
  return null;
}

export function ociSelectorsOf(spec: unknown): OciSelectors {
  const { ref, layerSelector } = asObject(spec);
  return {
    tagFilter: asText(asObject(ref).semverFilter) ?? undefined,
    mediaType: asText(asObject(layerSelector).mediaType) ?? undefined,
  };
}

/** The files of a GitRepository or an OCIRepository, and its own patterns to ignore. Null where it was not read. */
export async function sourceOf(
  wanted: ObjectName,
  what: string,
  build: Build,
): Promise<{ repository: Repository; ignore: string } | null> {
  const spec = asObject(build.find(wanted)?.value.spec);
  const [url, ignore] = [asText(spec.url), asText(spec.ignore) ?? ''];
  const { branch, tag, commit, digest, name, semver } = asObject(spec.ref);
  if (build.repository && (isBootstrap(wanted) || (url && isOwnRepository(url, build)))) {
    if (tag ?? commit ?? semver)
      build.notices.push(
        `${describeName(wanted)} is pinned to a tag or a commit, and the files on the disk were checked in its place.`,
      );
    return { repository: build.repository, ignore };
  }
  if (!url || (!build.repository && isBootstrap(wanted))) return noteUnknownSource(wanted, what, build);
  // Flux does not ask for the default branch.
  const unnamed = wanted.kind === 'GitRepository' ? 'master' : undefined;
  const ref =
    asText(commit ?? digest ?? name ?? (semver ? undefined : (tag ?? branch ?? unnamed))) ?? undefined;
  const remote = { url, ref, semver: asText(semver) ?? undefined, ...ociSelectorsOf(spec) };
  const repository = await repositoryAt(remote, what, build);
  return repository && { repository, ignore };
}
