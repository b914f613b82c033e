import { kindKey, splitApiVersion, type GroupKind } from '../model/group-kind';
import type { ValidationError } from '../model/resource';
import { schemaAt } from '../model/schema';
import { toPattern } from '../model/util/field-path';
import { isSlipOf, nearestName } from '../model/util/nearest';
import type { Catalogue } from './catalogue';
import { valueAtRelease, type Kind } from './kind';
import { specHistoryOf } from './spec-history';
import { comparePreference, isStorageVersion } from './versions';

const TOP_LEVEL_FIELDS = ['apiVersion', 'kind', 'metadata', 'spec'];

/** The kind that a name is surely a slip for. The names of real kinds differ by more, so it is no newer one. */
export function misspeltKind(
  { group, kind }: GroupKind,
  version: string,
  catalogue: Catalogue,
): Kind | undefined {
  const candidates = catalogue.kinds.filter(
    (known) => known.group === group.toLowerCase() && known.versions.has(version),
  );
  const nearest = nearestName(
    kind,
    candidates.map((known) => known.kind),
  );
  return candidates.find(
    (known) => known.plural === kind.toLowerCase() || (known.kind === nearest && isSlipOf(kind, nearest)),
  );
}

/** As `Kind.group`: in the same group if one is near, or else in another. */
export function nearestKind(name: GroupKind, catalogue: Catalogue): string | undefined {
  const inGroup = catalogue.kinds.filter(({ group }) => group === name.group);
  const near = nearestName(
    name.kind,
    inGroup.map(({ kind }) => kind),
  );
  if (near) return kindKey({ group: name.group, kind: near });
  const namesakes = catalogue.kinds.filter(({ kind }) => kind === name.kind).map(kindKey);
  return nearestName(kindKey(name), namesakes) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
}

export function nearestVersion(version: string, kind: Kind): string | undefined {
  const names = [...kind.versions.keys()].filter((name) => !isStorageVersion(name));
  return nearestName(version, names.sort(comparePreference));
}

export function nearestApi(apiVersion: string, kind: string, catalogue: Catalogue): string | undefined {
  const { version } = splitApiVersion(apiVersion);
  const known = catalogue.kinds
    .filter((candidate) => candidate.kind === kind)
    .flatMap(({ group, versions }) => [...versions.keys()].map((name) => `${group}/${name}`));
  return nearestName(apiVersion, known) ?? known.find((name) => name.endsWith(`/${version || apiVersion}`));
}

export function nearestField(
  { path, version }: ValidationError,
  kind: Kind,
  release: string,
): string | undefined {
  const written = kind.versions.get(version);
  const history = written ? specHistoryOf(kind, written) : [];
  const spec = valueAtRelease(history, release) ?? history[0]?.[1] ?? {};
  const siblings = Object.keys(schemaAt(spec, toPattern(path).slice(1, -1))?.fields ?? {});
  return nearestName(String(path.at(-1)), path.length === 1 ? TOP_LEVEL_FIELDS : siblings);
}
