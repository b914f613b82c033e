import path from 'node:path';
import type { BuildStep } from '../../../model/resource';
import { KUSTOMIZATION_NAMES } from '../../files/file-names';
import { locationOf } from '../located';
import type { SourceFile } from '../repository';
import type { Origin } from './locate';
import type { Layer, Stage } from './stage';

/** The kustomizations that include an object, from its base to the top. A folder that has none written is left out. */
export function layersAround(
  origin: Origin,
  file: SourceFile,
  top: Layer,
  { layers, sources }: Stage,
): BuildStep[] {
  // A patch that sets all annotations takes the origin away.
  const staged = origin.path
    ? path.posix.join(top.staged, origin.path)
    : [...sources].find(([, own]) => own === file)?.[0];
  const home = origin.configuredIn && path.posix.join(top.staged, origin.configuredIn, '..');
  return [...layers.values()]
    .filter((layer) => layer === top || layer.staged === home || (staged && layer.resources.has(staged)))
    .map(({ written, fields }) => ({
      what: fields.kind === 'Component' ? 'Component' : 'Kustomize',
      ...locationOf(written.placeOf([])),
    }))
    .filter((step) => KUSTOMIZATION_NAMES.includes(path.posix.basename(step.file)));
}
