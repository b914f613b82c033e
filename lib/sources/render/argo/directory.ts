import path from 'node:path';
import { asObject, asText } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { noteFailure, type Build, type Rendered } from '../build';
import { at, objectsIn, parseFile, textOf, type Located } from '../located';
import type { Repository, SourceFile } from '../repository';
import { globMatcher } from './glob';
import { filesBelow } from './listing';

const MANIFEST = /\.(?:ya?ml|json|jsonnet)$/;
const SKIP = '+argocd:skip-file-rendering';

/** Argo CD passes over a file that does not look like a manifest, whether it parses or not. */
function manifestsIn(file: SourceFile, build: Build): Rendered[] {
  const text = textOf(file);
  if (text.includes(SKIP) || !/\bapiVersion["']?\s*:/.test(text)) return [];
  const { documents, error } = parseFile(file);
  if (error) throw error;
  const objects = documents.flatMap(objectsIn);
  const isManifest = ({ value: { apiVersion, kind } }: (typeof objects)[number]): boolean =>
    Boolean(apiVersion && kind) && !String(apiVersion).startsWith('kustomize.config.k8s.io/');
  if (!objects.some(isManifest)) return [];
  build.files.add(file);
  return objects.map((object) => ({ ...object, managedBy: [] }));
}

/** The plain manifests in a folder. */
export function readDirectory(
  source: Located,
  folder: string,
  repository: Repository,
  build: Build,
): Rendered[] {
  const settings = asObject(at(source, 'directory').value);
  const isIncluded = globMatcher(asText(settings.include) ?? '*', 'manifests');
  const isLeftOut = globMatcher(asText(settings.exclude) ?? '', 'manifests');
  const all = filesBelow(folder, repository);
  if (all.length === 0)
    throw new UserError(
      `${repository.nameOf(folder)} is empty. If it is a Git submodule, run: git submodule update --init`,
    );
  const names = all.filter(
    (name) =>
      MANIFEST.test(name) &&
      (settings.recurse === true || !name.includes('/')) &&
      isIncluded(name) &&
      !isLeftOut(name) &&
      !build.isExcluded(path.join(folder, name)),
  );
  return names.flatMap((name) => {
    try {
      const entry = repository.find(folder, name);
      if (!entry || entry.isFolder) return [];
      const file = repository.read(entry.real);
      if (!name.endsWith('.jsonnet')) return manifestsIn(file, build);
      build.unread.push({
        address: `Jsonnet ${repository.keyOf(folder).replace(/\/$/, '') || '.'}`,
        what: name,
        advice: 'Jsonnet is not run. Check what it gives: argocd app manifests APP | aso-ready check -',
      });
    } catch (error) {
      noteFailure(build, repository.nameOf(path.join(folder, name)), error, 'This file was left out.');
    }
    return [];
  });
}
