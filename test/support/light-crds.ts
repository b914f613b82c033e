// What a CRD costs the API server grows with its schemas: seconds for a large one, at every write.
import type { Crd } from './crds';
import type { Manifest } from './fixtures';

type Version = Crd['spec']['versions'][number];

const ANY_OBJECT = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

function loosen(version: Version, field: 'spec' | 'status'): Version {
  const root = version.schema.openAPIV3Schema;
  const properties = { ...root.properties, [field]: ANY_OBJECT };
  return { ...version, schema: { openAPIV3Schema: { ...root, properties } } };
}

const withVersions = (crd: Crd, versions: Version[]): Crd => ({ ...crd, spec: { ...crd.spec, versions } });

/** Every version stays, and so do the specs that users write and the one that is stored. Statuses are left open. */
export function withUsedSchemas(crd: Crd) {
  const isIdle = ({ name, storage }: Version) => name.endsWith('storage') && !storage;
  return withVersions(
    crd,
    crd.spec.versions.map((version) => loosen(isIdle(version) ? loosen(version, 'spec') : version, 'status')),
  );
}

/** For asking only whether objects are valid: their versions as they are, the stored one, and no webhook. */
export function withVersionsOf(objects: Manifest[], crd: Crd) {
  const { group, names, versions } = crd.spec;
  const isWritten = ({ name }: Version) =>
    objects.some(({ apiVersion, kind }) => apiVersion === `${group}/${name}` && kind === names.kind);
  const kept = versions.filter((version) => version.storage || isWritten(version));
  return withUsedSchemas(withVersions({ ...crd, spec: { ...crd.spec, conversion: undefined } }, kept));
}

/** Every version stays, but only these and the stored one keep their spec. */
export function withSchemasOf(kept: RegExp, crd: Crd) {
  return withVersions(
    crd,
    crd.spec.versions.map((version) =>
      version.storage || kept.test(version.name) ? version : loosen(version, 'spec'),
    ),
  );
}
