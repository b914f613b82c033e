import { removedStatusOf } from '../../catalogue/removed-status';
import { crosses, minorOf } from '../../model/release';
import { listSome } from '../../model/util/words';
import { defineRule } from '../define-rule';
import { noteOnChange } from './support/notes';

const PATHS_SHOWN = 4;

export const statusFieldRemoved = defineRule({
  id: 'status-field-removed',
  description: 'A release on the way removes a field from the status.',
  severity: 'info',
  isCacheable: true,
  messages: {
    removed: {
      problem: '{release} no longer reports {paths}.',
      evidence: 'Its API version is {version}.',
      fix: 'Nothing, unless a script or an export expression reads it.',
    },
  },
  check(context) {
    const { resource, catalogue, installed, target } = context;
    const kind = catalogue.kind(resource);
    const version = kind?.versions.get(resource.version?.version ?? '');
    if (!kind || !version) return null;
    return removedStatusOf(kind, version)
      .filter(([release]) => (installed === null ? release === minorOf(target) : crosses(release, context)))
      .map(([release, paths]) => ({
        messageId: 'removed',
        release,
        path: paths[0],
        note: noteOnChange(catalogue, release, kind, (note) => note.change === 'status-removed'),
        values: { paths: listSome(paths, PATHS_SHOWN), version: version.name },
      }));
  },
});
