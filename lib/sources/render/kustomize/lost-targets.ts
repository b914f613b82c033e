import { splitApiVersion } from '../../../model/group-kind';
import path from 'node:path';
import { asList, asObject, asText, type JsonObject } from '../../../model/util/json';
import { parseOutput } from '../output';
import type { Layer, Stage } from './stage';

/** How Kustomize names an object: `Kind.version.group/name.namespace`. */
function isNamed(kind: unknown, name: unknown, stderr: string): boolean {
  return [...stderr.matchAll(/([\w[\]]+)\.[\w.[\]-]*\/([^\s"]+)/g)].some(
    ([, ownKind, rest = '']) =>
      ownKind === (asText(kind) ?? '[noKind]') && rest.startsWith(`${asText(name) ?? '[noName]'}.`),
  );
}

/** Takes the objects that the error names out of a patch that has no `target`. */
function dropFromPatch(entry: unknown, { staged }: Layer, { files }: Stage, stderr: string): unknown {
  const {
    path: file,
    patch,
    target,
  } = typeof entry === 'string' ? ({ path: entry } as JsonObject) : asObject(entry);
  if (target) return entry;
  const text = String(file ? files.get(path.posix.join(staged, asText(file) ?? '')) : patch);
  const documents = parseOutput(text, 'a patch').map(({ value }) => value);
  const kept = documents.filter(
    ({ apiVersion, kind, metadata }) =>
      !isNamed(kind, asObject(metadata).name, stderr) ||
      !stderr.includes(`${String(kind)}.${splitApiVersion(String(apiVersion)).version || '[noVer]'}.`),
  );
  if (kept.length === documents.length) return entry;
  const rest = kept.map((document) => `---\n${JSON.stringify(document)}\n`).join('');
  return kept.length === 0
    ? null
    : typeof entry === 'string'
      ? rest
      : { ...asObject(entry), path: undefined, patch: rest };
}

type Dropper = (entry: unknown, layer: Layer, stage: Stage, stderr: string) => unknown;

function dropIf(isLost: (entry: JsonObject, stderr: string) => boolean): Dropper {
  return (entry, _layer, _stage, stderr) => (isLost(asObject(entry), stderr) ? null : entry);
}

const dropGenerator = dropIf(
  ({ name, behavior }, stderr) => Boolean(behavior) && stderr.includes(`Name:"${String(name)}"`),
);

/** The errors of an entry whose object is missing, and the lists where such entries stand. */
const LOSSES: [RegExp, Record<string, Dropper>][] = [
  [
    /no matches for Id|no resource matches strategic/,
    { patches: dropFromPatch, patchesStrategicMerge: dropFromPatch },
  ],
  [
    /nothing selected by/,
    {
      replacements: dropIf(({ source }, stderr) =>
        isNamed(asObject(source).kind, asObject(source).name, stderr),
      ),
    },
  ],
  [
    /does not match a config with the following GVK/,
    { replicas: dropIf(({ name }, stderr) => stderr.includes(`name ${String(name)} `)) },
  ],
  [
    /does not exist; cannot merge or replace/,
    { configMapGenerator: dropGenerator, secretGenerator: dropGenerator },
  ],
  [
    /cannot be mapped to a field/,
    { vars: dropIf(({ name }, stderr) => stderr.includes(`{${String(name)} `)) },
  ],
];

/** Drops what Kustomize failed on because its object was left out. Gives the kustomization that it changed. */
export function dropLostEntries(stage: Stage, stderr: string): Layer | undefined {
  const droppers = Object.entries(LOSSES.find(([sign]) => sign.test(stderr))?.[1] ?? {});
  // The innermost only: the same object may be there for a kustomization further out.
  for (const layer of stage.layers.values()) {
    for (const [key, drop] of layer.isPartial || layer.fields.kind === 'Component' ? droppers : []) {
      const before = asList(layer.fields[key]);
      const after = before.map((entry) => drop(entry, layer, stage, stderr));
      if (after.every((entry, index) => entry === before[index])) continue;
      layer.fields[key] = after.filter((entry) => entry !== null);
      return layer;
    }
  }
  return undefined;
}
