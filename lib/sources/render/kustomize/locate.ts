import path from 'node:path';
import { groupBy, once, remember } from '../../../model/util/collections';
import { valuesAt, type FieldPath } from '../../../model/util/field-path';
import { asList, asObject, asText, type JsonObject } from '../../../model/util/json';
import { couldSelect } from '../../files/selectors';
import { at, itemsAt, objectsIn, parseFile, textOf, type Located, type Part, type Place } from '../located';
import type { SourceFile } from '../repository';
import type { Layer, Patch, Stage } from './stage';

/** What Kustomize says of where an object came from. Paths start at the top kustomization. */
export interface Origin {
  path?: string;
  configuredIn?: string;
  configuredBy?: { kind?: string };
}

function nameIn(value: unknown): string {
  return asText(asObject(asObject(value).metadata).name) ?? '';
}

/** Finds what an object was built from. Its name may have got a prefix or a suffix since, so the longest that fits is the one. */
export function originFinder<Own extends Located>(candidates: Own[]): (value: JsonObject) => Own | undefined {
  const namespaceIn = (own: unknown): unknown => valuesAt(own, ['metadata', 'namespace'])[0];
  const positions = new Map(candidates.map((own, index) => [own, index]));
  const byKind = groupBy(candidates, (own) => asObject(own.value).kind);
  const byName = remember((alike: Own[]) => groupBy(alike, (own) => nameIn(own.value)));
  const lengthsOf = remember((alike: Own[]) =>
    [...new Set(alike.map((own) => nameIn(own.value).length))].sort((left, right) => right - left),
  );
  return (value) => {
    const [alike = [], name] = [byKind.get(value.kind), nameIn(value)];
    for (const length of lengthsOf(alike)) {
      const fitting = Array.from({ length: name.length - length + 1 }, (_, from) =>
        name.slice(from, from + length),
      )
        .flatMap((part) => byName(alike).get(part) ?? [])
        .sort((left, right) => (positions.get(left) ?? 0) - (positions.get(right) ?? 0));
      if (fitting.length > 0)
        return fitting.find((own) => namespaceIn(own.value) === namespaceIn(value)) ?? fitting[0];
    }
    return alike[0];
  };
}

const finderIn = (files: SourceFile[]): ReturnType<typeof originFinder> =>
  originFinder(files.flatMap((file) => parseFile(file).documents.flatMap(objectsIn)));

// One file or build can hold thousands of objects.
const finderInFile = remember((file: SourceFile) => finderIn([file]));
const finderInBuild = remember((top: Layer) =>
  remember(({ sources }: Stage) => finderIn([...top.resources].flatMap((own) => sources.get(own) ?? []))),
);

function sets(holder: unknown, field: FieldPath, wanted: unknown, part?: Part): boolean {
  const [found] = valuesAt(holder, field);
  return found !== undefined && (part?.isKey === true || typeof wanted === 'object' || found === wanted);
}

/** The rest of a field's path, below the path that a JSON patch or a replacement names. */
function below(segments: string[], field: FieldPath): FieldPath | null {
  const fits = segments.every((segment, index) =>
    typeof field[index] === 'number' ? /^(\d+|-|\*|\[.*\])$/.test(segment) : segment === field[index],
  );
  return fits ? field.slice(segments.length) : null;
}

function placeInPatch(
  { body, target }: Patch,
  names: string[],
  value: JsonObject,
  field: FieldPath,
  part?: Part,
): Place | undefined {
  const [wanted] = valuesAt(value, field);
  const selects = ({ kind, name }: JsonObject): boolean =>
    couldSelect(asText(kind), String(value.kind)) &&
    names.some((own) => couldSelect(asText(name), own) || own.includes(String(name)));
  const selected = (place: Place, { name }: JsonObject): Place => ({
    ...place,
    selects: asText(name) ?? '*',
  });

  for (const own of itemsAt(body, 'targets')) {
    const { select, fieldPaths } = asObject(own.value);
    const paths = asList(fieldPaths).map((text) => String(text).match(/\[[^[\]]*\]|[^.]+/g) ?? []);
    if (selects(asObject(select)) && paths.some((segments) => below(segments, field)))
      return selected(body.placeOf(['source']), asObject(select));
  }
  if (!Array.isArray(body.value)) {
    const identity =
      Object.keys(target).length > 0 ? target : { kind: asObject(body.value).kind, name: nameIn(body.value) };
    return selects(identity) && sets(body.value, field, wanted, part) ? body.placeOf(field, part) : undefined;
  }
  for (const operation of selects(target) ? itemsAt(body).toReversed() : []) {
    const segments = String(asObject(operation.value).path).split('/').slice(1);
    const rest = below(
      segments.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~')),
      field,
    );
    if (rest && sets(operation.value, ['value', ...rest], wanted, part))
      return selected(
        operation.placeOf(rest.length === 0 && part?.isKey ? ['path'] : ['value', ...rest], part),
        target,
      );
  }
  return undefined;
}

/** The last patch that sets a field to what it is now, unless the object came with that. */
export function throughPatches(
  value: JsonObject,
  base: () => Located,
  patches: () => Patch[],
): Located['placeOf'] {
  return (field, part) => {
    const [wanted] = valuesAt(value, field);
    if (
      field.length > 0 &&
      wanted !== undefined &&
      !(base().value !== value && sets(base().value, field, wanted, part))
    )
      for (const patch of patches().toReversed()) {
        // A merge patch repeats the apiVersion only to find its target.
        if (field[0] === 'apiVersion' && 'apiVersion' in asObject(patch.body.value)) continue;
        const place = placeInPatch(patch, [nameIn(value), nameIn(base().value)], value, field, part);
        if (place) return place;
      }
    return base().placeOf(field, part);
  };
}

/** A ConfigMap's keys stand in the files that its generator reads. */
function generatedBy({ written, generated }: Layer, value: JsonObject): Located {
  const entry = itemsAt(written, 'configMapGenerator').find((own) =>
    nameIn(value).includes(String(asObject(own.value).name)),
  );
  return {
    value,
    placeOf([top, key], part) {
      const whole = top === 'data' && generated.get(String(key));
      if (whole) return { file: whole, line: part?.within ?? 1 };
      for (const file of top === 'data' ? generated.values() : []) {
        const index = textOf(file)
          .split('\n')
          .findIndex((line) => line.startsWith(`${key}=`));
        if (index >= 0) return { file, line: index + 1 };
      }
      const literal =
        entry && itemsAt(entry, 'literals').find((own) => String(own.value).startsWith(`${key}=`));
      return (literal ?? entry ?? at(written)).placeOf([]);
    },
  };
}

/** Kustomize names an object's file at most, and not even that once a patch has replaced its annotations. */
export function locateBuilt(value: JsonObject, origin: Origin, top: Layer, stage: Stage): Located['placeOf'] {
  const layers = [...stage.layers.values()];
  const staged = origin.path && path.posix.join(top.staged, origin.path);
  const base = once((): Located => {
    // A patch that replaces an object's annotations is then named as its origin.
    const isGenerated = !origin.configuredBy?.kind?.endsWith('Transformer');
    const home =
      isGenerated &&
      origin.configuredIn &&
      stage.layers.get(path.posix.join(top.staged, origin.configuredIn, '..'));
    const file = staged && stage.sources.get(staged);
    const written = !home && (file ? finderInFile(file) : finderInBuild(top)(stage))(value);
    if (written) return written;
    const inChart = (home ? [home] : layers).flatMap(({ charts }) => charts).map((locate) => locate(value));
    const placeOf = inChart.find((own) => own.isSure)?.placeOf;
    return placeOf ? { value, placeOf } : generatedBy(home || top, value);
  });
  const applies = ({ resources, fields }: Layer): boolean =>
    !staged || resources.has(staged) || fields.kind === 'Component';
  return throughPatches(value, base, () => layers.filter(applies).flatMap(({ patches }) => patches));
}
