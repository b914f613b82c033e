import { covers } from '../../model/release';
import type { JsonObject } from '../../model/util/json';
import type { Catalogue } from '../catalogue';
import type { ApiVersion, Kind } from '../kind';
import { compareVersions, revisionsOf } from './compare';
import {
  CHANGELOG_SCHEMA_VERSION,
  type KindChangelog,
  type KindComparison,
  type Usage,
  type VersionEntry,
} from './types';
import { armApiVersionOf, isPreview, predecessorOf, writtenVersions } from './version-order';

export function kindChangelog(kind: Kind, catalogue: Catalogue, usage: Usage | null = null): KindChangelog {
  const releases = catalogue.releases.map(({ version }) => version);
  const all = writtenVersions(kind);
  const stable = all.filter((version) => !isPreview(version));
  const versions = all.map((version): VersionEntry => {
    const predecessor = predecessorOf(version, all);
    // Against a preview, all that stayed in preview reads as removed, which misleads whoever never used it.
    const lastStable = isPreview(version) ? predecessor : predecessorOf(version, stable);
    return {
      version: version.name,
      armApiVersion: kind.armType === null ? null : armApiVersionOf(version.name),
      isPreview: isPreview(version),
      served: version.served,
      releases: releases.filter((release) => covers(version.served, release)),
      resources: usage?.byVersion[version.name] ?? null,
      comparison: predecessor ? compareVersions(predecessor, version, catalogue) : null,
      stableComparison:
        lastStable && lastStable !== predecessor ? compareVersions(lastStable, version, catalogue) : null,
      revisions: revisionsOf(version),
    };
  });
  return {
    schemaVersion: CHANGELOG_SCHEMA_VERSION,
    group: kind.group,
    kind: kind.kind,
    armType: kind.armType,
    schemasThrough: releases.findLast(catalogue.hasSchemas) ?? kind.served.from,
    usage,
    versions,
  };
}

interface ComparisonRequest {
  from: ApiVersion;
  to: ApiVersion;
  usage?: Usage | null;
  /** A resource's masked document, to mark the changes by. None of its values reach the result. */
  document?: JsonObject;
}

export function kindComparison(
  { group, kind }: Kind,
  catalogue: Catalogue,
  { from, to, usage = null, document }: ComparisonRequest,
): KindComparison {
  const comparison = compareVersions(from, to, catalogue, document);
  return { schemaVersion: CHANGELOG_SCHEMA_VERSION, group, kind, usage, ...comparison };
}
