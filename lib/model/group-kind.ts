export interface GroupKind {
  group: string;
  kind: string;
}

export function kindKey({ group, kind }: GroupKind): string {
  return `${kind}.${group}`;
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return slash < 0
    ? { group: apiVersion, version: '' }
    : { group: apiVersion.slice(0, slash), version: apiVersion.slice(slash + 1) };
}

export function crdName({ plural, group }: { plural: string; group: string }): string {
  return `${plural}.${group}`;
}
