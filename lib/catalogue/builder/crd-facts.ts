import * as z from 'zod';
import type { GroupKind } from '../../model/group-kind';
import type { Schema } from '../../model/schema';
import { valuesAt } from '../../model/util/field-path';
import { asObject, asText } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import type { KindFacts } from '../format';
import { toSchema, toSpecSchema } from './open-api';

export const versionShape = z.object({
  name: z.string(),
  served: z.boolean(),
  storage: z.boolean(),
  schema: z.unknown().optional(),
});

export type DeclaredVersion = z.infer<typeof versionShape>;

const crdSchema = z.object({
  spec: z.object({
    group: z.string().regex(/^[a-z0-9.-]+$/),
    names: z.object({ kind: z.string(), plural: z.string() }),
    versions: z.array(versionShape.extend({ schema: z.object({ openAPIV3Schema: z.unknown() }) })),
  }),
});

export interface CrdVersion {
  name: string;
  storage: boolean;
  spec: Schema;
  status: Schema;
}

export interface CrdFacts extends Pick<
  KindFacts,
  'group' | 'kind' | 'plural' | 'owner' | 'armType' | 'fixedName'
> {
  versions: CrdVersion[];
}

/** The first match in the description at `path` of any version, newest first. */
function searchDescriptions(roots: unknown[], path: string[], pattern: RegExp): RegExpExecArray | undefined {
  return roots
    .map((root) => pattern.exec(asText(valuesAt(root, [...path, 'description'])[0]) ?? ''))
    .findLast((match) => match !== null);
}

function ownerOf(roots: unknown[], versions: CrdVersion[]): GroupKind | 'any' | null {
  if (versions.some(({ spec }) => spec.fields?.owner?.fields?.kind)) return 'any';
  const path = ['properties', 'spec', 'properties', 'owner'];
  const [, group, kind] = searchDescriptions(roots, path, /reference\s+to\s+an?\s+([\w.]+)\/(\w+)/) ?? [];
  return group && kind ? { group, kind } : null;
}

function armFactsOf(roots: unknown[]): Pick<KindFacts, 'armType' | 'fixedName'> {
  const uri = searchDescriptions(roots, [], /ARM\s+URI:\s+(\S+)/)?.[1];
  if (!uri) return { armType: null, fixedName: null };
  if (!uri.includes('/providers/')) return { armType: 'Microsoft.Resources/resourceGroups', fixedName: null };

  // After the provider, types and names alternate.
  const [provider, ...segments] = uri.replace(/^.*\/providers\//, '').split('/');
  const name = segments.at(-1);
  return {
    armType: [provider, ...segments.filter((_, index) => index % 2 === 0)].join('/'),
    fixedName: name === undefined || name.startsWith('{') ? null : name,
  };
}

export function readCrdFacts(document: unknown): CrdFacts {
  const crd = crdSchema.safeParse(document);
  if (!crd.success)
    throw new UserError('A CRD in the bundle lacks its group, names or versions. Is the file cut off?');
  const { group, names, versions: declared } = crd.data.spec;
  const served = declared.filter((version) => version.served);
  const roots = served.map((version) => version.schema.openAPIV3Schema);
  const versions = served.map(({ name, storage, schema }) => {
    const root = asObject(schema.openAPIV3Schema);
    return { name, storage, spec: toSpecSchema(root), status: toSchema(asObject(root.properties).status) };
  });
  return { group, ...names, owner: ownerOf(roots, versions), ...armFactsOf(roots), versions };
}
