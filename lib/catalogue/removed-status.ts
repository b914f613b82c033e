import type { History } from '../model/release';
import { remember } from '../model/util/collections';
import { formatPath } from '../model/util/field-path';
import type { ApiVersion, Kind } from './kind';
import { changesOf } from './spec-history';

const known = remember((kind: Kind) =>
  remember((version: ApiVersion) =>
    version.removedStatus().flatMap(([release, removed]): History<string[]> => {
      const echoes = changesOf(kind, version)
        .filter((change) => change.release === release)
        .map(({ pattern }) => formatPath(['status', ...pattern.slice(1)]));
      const paths = removed.filter((path) => !echoes.includes(path));
      return paths.length > 0 ? [[release, paths]] : [];
    }),
  ),
);

/** The status paths that each release removes. Where one only echoes a field of the spec, that field's change speaks for it. */
export function removedStatusOf(kind: Kind, version: ApiVersion): History<string[]> {
  return known(kind)(version);
}
