import { asObject, asText } from '../../../model/util/json';
import { nameOf, type Rendered } from '../build';
import { at, type Located } from '../located';
import { scalarText } from './scalar';

export function destinationNamespaceOf(application: Rendered): string | undefined {
  return asText(at(application, 'spec', 'destination', 'namespace').value) ?? undefined;
}

/** Fills in Argo CD's build environment. A variable that is not known here, such as the commit, stays one. */
export function withEnvironment(text: unknown, source: Located, application: Rendered): string {
  const { path, repoURL, targetRevision } = asObject(source.value);
  const known = new Map([
    ['NAME', nameOf(application).name],
    ['NAMESPACE', destinationNamespaceOf(application)],
    ['PROJECT_NAME', at(application, 'spec', 'project').value],
    ['SOURCE_PATH', path],
    ['SOURCE_REPO_URL', repoURL],
    ['SOURCE_TARGET_REVISION', targetRevision],
  ]);
  return scalarText(text).replace(
    /\$\$|\$ARGOCD_APP_(\w+)|\$\{ARGOCD_APP_(\w+)\}/g,
    (all, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return '$';
      return known.has(name) ? scalarText(known.get(name)) : all;
    },
  );
}
