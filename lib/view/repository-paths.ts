import type { Location } from '../model/resource';
import type { ResourceDetail } from './types';

export function filesOf({ resource, findings, builtThrough }: ResourceDetail): string[] {
  const places = [resource?.location, ...findings.map(({ location }) => location), ...builtThrough];
  return [...new Set(places.flatMap((place) => place?.file ?? []))];
}

/** A viewer knows the repository, but not the folder in which the server was started. */
export function fromRepositoryRoot(detail: ResourceDetail): ResourceDetail {
  const { resource, findings, builtThrough, repositoryPaths } = detail;
  const paths = new Map(Object.entries(repositoryPaths ?? {}));
  function moved<Place extends Location>(place: Place): Place {
    return { ...place, file: paths.get(place.file) ?? place.file };
  }
  return {
    ...detail,
    resource: resource && { ...resource, location: resource.location && moved(resource.location) },
    findings: findings.map((finding) => ({
      ...finding,
      location: finding.location && moved(finding.location),
    })),
    builtThrough: builtThrough.map(moved),
  };
}
