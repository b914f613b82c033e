import { removedStatusOf } from '../../catalogue/removed-status';
import type { Observation } from '../../model/finding';
import { crosses, minorOf } from '../../model/release';
import { listSome } from '../../model/util/words';
import type { ResourceContext, Rule } from '../operator';
import { noteOnChange } from './support/notes';

const PATHS_SHOWN = 4;

function check(subject: ResourceContext): Observation[] {
  const { resource, catalogue, installed, target } = subject;
  const kind = catalogue.kind(resource);
  const version = kind?.versions.get(resource.version?.version ?? '');
  if (!kind || !version) return [];
  return removedStatusOf(kind, version)
    .filter(([release]) => (installed === null ? release === minorOf(target) : crosses(release, subject)))
    .map(([release, paths]) => ({
      severity: 'info',
      release,
      until: null,
      impact: null,
      path: paths[0] ?? null,
      message: `${release} no longer reports ${listSome(paths, PATHS_SHOWN)}.`,
      evidence: `Written at ${version.name}.`,
      remedy: 'Nothing, unless a script or an export expression reads it.',
      note: noteOnChange(catalogue, release, kind, (note) => note.change === 'status-removed'),
    }));
}

export const statusFieldRemoved: Rule = {
  id: 'status-field-removed',
  description: 'A release on the way removes a field from the status.',
  check,
};
